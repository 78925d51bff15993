# All that comes in is checked here, once; the stages trust it.

cdef class Records:
    """Someone else's buffer, held as an array of structs."""

    cdef Py_buffer held
    cdef int count

    def __cinit__(self, source, int record_size, int fewest, int most, str name):
        PyObject_GetBuffer(source, &self.held, PyBUF_SIMPLE)
        if self.held.len % record_size or <size_t>self.held.buf % 4:
            raise ValueError(f"the {name} are cut short or not aligned")
        if not fewest <= self.held.len // record_size <= most:
            raise ValueError(f"need {fewest} to {most} {name}")
        if not self.held.readonly:
            raise ValueError(f"the {name} must be read-only, as they are checked only once")
        self.count = self.held.len // record_size

    def __dealloc__(self):
        PyBuffer_Release(&self.held)


cdef check_numbers(const void* floats, Py_ssize_t count, str owner):
    cdef Py_ssize_t index
    for index in range(count):
        if not fabs((<const float*>floats)[index]) <= MAX_NUMBER:
            raise ValueError(f"{owner} holds a number that is NaN or beyond {MAX_NUMBER}")


cdef check_indices(Records records, uint32_t count, str complaint):
    cdef Py_ssize_t index
    for index in range(records.held.len // 4):
        if (<uint32_t*>records.held.buf)[index] >= count:
            raise ValueError(complaint)


cdef const void* checked_floats(bytes content, size_t size, str owner) except NULL:
    if <size_t>len(content) != size:
        raise ValueError(f"{owner} must be {size} bytes")
    check_numbers(<char*>content, size // sizeof(float), owner)
    return <char*>content


cdef Motion* checked_motions(bytes motions, int bone_count) except NULL:
    return <Motion*>checked_floats(motions, sizeof(Motion) * bone_count, "the bones' motions")


cdef Turn* checked_turns(bytes turns, int count) except NULL:
    return <Turn*>checked_floats(turns, sizeof(Turn) * count, "the turns")


cdef check_bones(Records records):
    cdef Bone* bones = <Bone*>records.held.buf
    cdef int index
    for index in range(records.count):
        check_numbers(&bones[index].pivot, 3, "a bone")
        if not -1 <= bones[index].parent < index:
            raise ValueError("a bone must come after its parent")


cdef check_vertices(Records records, int bone_count):
    cdef Vertex* vertices = <Vertex*>records.held.buf
    cdef int index, slot
    for index in range(records.count):
        check_numbers(&vertices[index], VERTEX_FLOATS, "a vertex")
        for slot in range(4):
            if vertices[index].bones[slot] >= bone_count:
                raise ValueError("a vertex names a missing bone")


cdef check_surfaces(Records records, int triangle_count):
    cdef Surface* surfaces = <Surface*>records.held.buf
    cdef int64_t total = 0
    cdef int index
    for index in range(records.count):
        total += surfaces[index].triangles
        if surfaces[index].group > GROUP_BITS:
            raise ValueError(f"an outline group is at most {GROUP_BITS}")
    if total != triangle_count:
        raise ValueError("the surfaces must share out exactly the triangles given")


cdef check_constraints(Records records, uint32_t bone_count):
    cdef Constraint* rules = <Constraint*>records.held.buf
    cdef int index
    for index in range(records.count):
        check_numbers(&rules[index].weight, 8, "a constraint")
        if max(rules[index].bone, rules[index].source) >= bone_count:
            raise ValueError("a constraint names a missing bone")
        if rules[index].kind > ROTATION:
            raise ValueError("a constraint is of no known kind")


cdef check_joints(Records records, int bone_count, int touch_count):
    cdef Joint* joints = <Joint*>records.held.buf
    cdef int64_t total = 0
    cdef int index
    for index in range(records.count):
        check_numbers(&joints[index].tail, 9, "a joint")
        total += joints[index].touches
        if joints[index].bone >= <uint32_t>bone_count or joints[index].centre >= bone_count:
            raise ValueError("a joint names a missing bone")
        if index and joints[index].bone <= joints[index - 1].bone:
            raise ValueError("the joints must be in the order of their bones, one to each")
    if total != touch_count:
        raise ValueError("the joints must share out exactly the touches given")


cdef check_colliders(Records records, uint32_t bone_count):
    cdef Collider* colliders = <Collider*>records.held.buf
    cdef int index
    for index in range(records.count):
        check_numbers(&colliders[index].start, 7, "a collider")
        if colliders[index].bone >= bone_count:
            raise ValueError("a collider names a missing bone")
