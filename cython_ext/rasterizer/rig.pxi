# The bones that move by themselves: node constraints and springs, as VRM 1.0 defines them.

cdef enum Kind:
    ROLL, AIM, ROTATION

ctypedef struct Constraint:
    uint32_t bone, source, kind
    float weight
    Vector axis
    Turn frame

# Its colliders are the next `touches` of the list that the joints share.
ctypedef struct Joint:
    uint32_t bone, touches
    int32_t centre
    Vector tail, gravity
    float stiffness, drag, radius

ctypedef struct Collider:
    uint32_t bone
    Vector start, end
    float radius

# Where a joint's tail is and was a step ago, in its centre's space or else the world's.
ctypedef struct Tail:
    Vector now, before

cdef float STEP = 1.0 / 60  # seconds; drag is by the step, so it is fixed


cdef class Rig:
    cdef Records bones, constraints, joints, colliders, touches
    cdef Scratch tails, places, capsules, motions
    cdef Motion* last  # as the last frame left them; NULL until `start`
    cdef float yaw

    def __cinit__(self, bones, constraints, joints, colliders, touches):
        self.bones = Records(bones, sizeof(Bone), 1, MAX_BONES, "bones")
        self.constraints = Records(constraints, sizeof(Constraint), 0, MAX_BONES, "constraints")
        self.joints = Records(joints, sizeof(Joint), 0, MAX_BONES, "joints")
        self.colliders = Records(colliders, sizeof(Collider), 0, MAX_BONES, "colliders")
        self.touches = Records(touches, sizeof(uint32_t), 0, MAX_ELEMENTS, "touches")
        self.tails, self.places = Scratch(), Scratch()
        self.capsules, self.motions = Scratch(), Scratch()
        check_bones(self.bones)
        check_constraints(self.constraints, self.bones.count)
        check_joints(self.joints, self.bones.count, self.touches.count)
        check_colliders(self.colliders, self.bones.count)
        check_indices(self.touches, self.colliders.count, "a joint names a missing collider")

    def finish(self, bytes motions not None, bytes turns not None):
        cdef Motion* finished
        made = zeros(len(motions), <uint8_t**>&finished)
        self.constrain(motions, finished)
        cdef Turn* given = checked_turns(turns, self.joints.count)
        cdef Joint* joints = <Joint*>self.joints.held.buf
        cdef int index
        for index in range(self.joints.count):
            finished[joints[index].bone].turn = normalised(given[index])
        return made

    def start(self, bytes motions not None, bytes turns not None, float yaw):
        check_numbers(&yaw, 1, "the yaw")
        finished = self.finish(motions, turns)
        cdef Tail* tails = <Tail*>self.tails.reserve(sizeof(Tail) * self.joints.count)
        self.places.reserve(sizeof(Rigid) * self.bones.count)
        self.capsules.reserve(sizeof(Collider) * self.colliders.count)
        self.last = <Motion*>self.motions.reserve(2 * len(motions))
        self.yaw = yaw
        memcpy(self.last, <char*>finished, len(motions))
        cdef Rigid* places = self.place_bones(self.last, yaw)
        cdef Joint* joint = <Joint*>self.joints.held.buf
        cdef int index
        for index in range(self.joints.count):
            tails[index].now = tails[index].before = carried_back(
                centre_of(joint, places), carried(places[joint.bone], joint.tail)
            )
            joint += 1

    def swing(self, bytes motions not None, float yaw, float x, float y, float z, int steps):
        cdef float[4] numbers = [yaw, x, y, z]
        check_numbers(numbers, 4, "the travel")
        if not self.last or not 0 < steps <= MAX_STEPS:
            raise ValueError(f"need a start, and 1 to {MAX_STEPS} steps")
        cdef Motion* last = self.last
        cdef Motion* goal = last + self.bones.count
        self.constrain(motions, goal)
        cdef Joint* joints = <Joint*>self.joints.held.buf
        cdef int index, left
        for index in range(self.joints.count):
            goal[joints[index].bone].turn = last[joints[index].bone].turn
        cdef float share
        for left in range(steps, 0, -1):
            share = 1.0 / left
            for index in range(self.bones.count):
                last[index].turn = part_way(last[index].turn, goal[index].turn, share)
                last[index].shift = plus(
                    last[index].shift, minus(goal[index].shift, last[index].shift), share
                )
            self.yaw += remainder(yaw - self.yaw, 2 * M_PI) * share
            self.step(goal, Vector(x / steps, y / steps, z / steps))
        cdef Turn* turns
        made = zeros(sizeof(Turn) * self.joints.count, <uint8_t**>&turns)
        for index in range(self.joints.count):
            turns[index] = last[joints[index].bone].turn
        return made

    cdef constrain(self, bytes given, Motion* motions):
        memcpy(motions, checked_motions(given, self.bones.count), len(given))
        cdef Constraint* constraints = <Constraint*>self.constraints.held.buf
        cdef int index
        for index in range(self.constraints.count):
            motions[constraints[index].bone].turn = constrained(
                &constraints[index], <Bone*>self.bones.held.buf, motions
            )

    cdef Rigid* place_bones(self, const Motion* motions, float yaw) noexcept:
        cdef Bone* bones = <Bone*>self.bones.held.buf
        cdef Rigid* places = <Rigid*>self.places.memory
        cdef int index
        for index in range(self.bones.count):
            places[index] = within(
                parent_of(&bones[index], places, yaw),
                about(bones[index].pivot, motions[index].turn, motions[index].shift),
            )
        return places

    cdef void step(self, Motion* goal, Vector travel) noexcept:
        """Roots first, as a joint hangs from where those above it have just gone."""
        cdef Rigid* places = self.place_bones(self.last, self.yaw)
        cdef Collider* capsules = <Collider*>self.capsules.memory
        cdef Collider* collider = <Collider*>self.colliders.held.buf
        cdef int index
        for index in range(self.colliders.count):
            capsules[index].start = carried(places[collider.bone], collider.start)
            capsules[index].end = carried(places[collider.bone], collider.end)
            capsules[index].radius = collider.radius
            collider += 1
        cdef Bone* bones = <Bone*>self.bones.held.buf
        cdef Joint* joint = <Joint*>self.joints.held.buf
        cdef Joint* end = joint + self.joints.count
        cdef Tail* tail = <Tail*>self.tails.memory
        cdef uint32_t* touches = <uint32_t*>self.touches.held.buf
        cdef Rigid parent
        for index in range(self.bones.count):
            parent = parent_of(&bones[index], places, self.yaw)
            if joint < end and joint.bone == <uint32_t>index:
                self.last[index].turn = goal[index].turn = swung(
                    joint, tail, bones[index].pivot, parent, centre_of(joint, places), travel,
                    capsules, touches,
                )
                touches, joint, tail = touches + joint.touches, joint + 1, tail + 1
            places[index] = within(
                parent, about(bones[index].pivot, self.last[index].turn, self.last[index].shift)
            )


def mix_turns(bytes a not None, bytes b not None, float share):
    cdef int count = len(a) // sizeof(Turn), index
    cdef Turn* starts = checked_turns(a, count)
    cdef Turn* ends = checked_turns(b, count)
    cdef Turn* turns
    made = zeros(len(a), <uint8_t**>&turns)
    for index in range(count):
        turns[index] = part_way(starts[index], ends[index], share)
    for index in range(4 * count):
        if fabs((<float*>turns)[index] - (<float*>ends)[index]) > 0.004:  # half a degree
            return made
    return b


cdef inline Rigid parent_of(const Bone* bone, const Rigid* places, float yaw) noexcept nogil:
    if bone.parent >= 0:
        return places[bone.parent]
    return Rigid(Turn(0, sin(yaw / 2), 0, cos(yaw / 2)), Vector(0, 0, 0))


cdef inline Rigid centre_of(const Joint* joint, const Rigid* places) noexcept nogil:
    return places[joint.centre] if joint.centre >= 0 else UNMOVED


cdef inline Turn swung(
    const Joint* joint, Tail* tail, Vector pivot, Rigid parent, Rigid centre, Vector travel,
    const Collider* capsules, const uint32_t* touches,
) noexcept nogil:
    """The figure stays on the origin, so its travel carries the world's tails the other way."""
    if joint.centre < 0:
        tail[0] = Tail(minus(tail.now, travel), minus(tail.before, travel))
    cdef Vector rest = minus(joint.tail, pivot), head = carried(parent, pivot)
    cdef float length = length_of(rest)
    rest = direction(rest)
    cdef Vector at = carried(centre, plus(tail.now, minus(tail.now, tail.before), 1 - joint.drag))
    at = plus(plus(at, turned(parent.turn, rest), joint.stiffness * STEP), joint.gravity, STEP)
    at = plus(head, direction(minus(at, head)), length)
    cdef Vector away
    cdef float clearance
    cdef uint32_t index
    for index in range(joint.touches):
        away = from_axis(&capsules[touches[index]], at)
        clearance = capsules[touches[index]].radius + joint.radius
        if dot(away, away) < clearance * clearance:
            at = plus(minus(at, away), direction(away), clearance)
            at = plus(head, direction(minus(at, head)), length)
    if at.y < 0 <= joint.tail.y:  # Long hair lies on the ground that the figure sits on.
        away = direction(Vector(at.x - head.x, 0, at.z - head.z))
        clearance = sqrt(max(length * length - head.y * head.y, <float>0))
        at = plus(Vector(head.x, 0, head.z), away, clearance)
    tail[0] = Tail(carried_back(centre, at), tail.now)
    return arc(rest, turned(undone(parent.turn), direction(minus(at, head))))


cdef inline Vector from_axis(const Collider* capsule, Vector point) noexcept nogil:
    cdef Vector axis = minus(capsule.end, capsule.start), away = minus(point, capsule.start)
    cdef float along = dot(away, axis)
    return plus(away, axis, -min(along / dot(axis, axis), <float>1)) if along > 0 else away


cdef Turn constrained(
    const Constraint* rule, const Bone* bones, const Motion* motions
) noexcept nogil:
    cdef Vector axis = direction(rule.axis), source
    cdef Turn turn = after(after(rule.frame, motions[rule.source].turn), undone(rule.frame))
    if rule.kind == ROLL:
        turn = after(undone(arc(axis, turned(turn, axis))), turn)
    elif rule.kind == AIM:
        source = carried(place_of(rule.source, bones, motions), bones[rule.source].pivot)
        source = carried_back(place_of(bones[rule.bone].parent, bones, motions), source)
        turn = arc(axis, direction(minus(source, bones[rule.bone].pivot)))
    return part_way(NO_TURN, normalised(turn), rule.weight)


cdef Rigid place_of(int bone, const Bone* bones, const Motion* motions) noexcept nogil:
    cdef Rigid place = UNMOVED
    while bone >= 0:
        place = within(about(bones[bone].pivot, motions[bone].turn, motions[bone].shift), place)
        bone = bones[bone].parent
    return place
