# From the angles in which poses are written to the motions of bones.

def motions_of(dict stance not None, bones, float leg):
    cdef Motion* motion
    cdef list listed = list(bones)
    made = zeros(sizeof(Motion) * len(listed), <uint8_t**>&motion)
    cdef float nod, turn, tip, roll, x, y, z, tall, size
    for bone in listed:
        move = stance.get(bone[0])
        if move is None:
            motion.turn, tall, size = NO_TURN, 1, 1
        else:
            nod, turn, tip, roll, x, y, z, tall, size = move
            motion.turn = after(
                after(turning(Vector(0, 1, 0), turn), turning(Vector(1, 0, 0), nod)),
                after(turning(Vector(0, 0, 1), tip), turning(Vector(1, 0, 0), roll)),
            )
            motion.shift = Vector(x * leg, y * leg, z * leg)
        motion.scale[0] = motion.scale[2] = size / sqrt(tall)
        motion.scale[1] = size * tall
        motion += 1
    return made


cdef inline Turn turning(Vector axis, float degrees) noexcept nogil:
    if not degrees:
        return NO_TURN
    cdef float sine = sin(degrees * M_PI / 360)
    return Turn(axis.x * sine, axis.y * sine, axis.z * sine, cos(degrees * M_PI / 360))
