# From bones and vertices to lit points on the screen.

# Four columns, padded so that each is one vector: the three axes, then the translation.
ctypedef struct Matrix:
    float m[16]


cdef void pose_bones(
    const Bone* bones, const Motion* motions, int count, const View* view, Matrix* matrices
) noexcept nogil:
    """Each bone's matrix from the rest pose to the camera's space."""
    cdef float cy = cos(view.yaw), sy = sin(view.yaw), cp = cos(view.pitch), sp = sin(view.pitch)
    cdef Matrix camera, local
    camera.m[:] = [cy, sp * sy, -cp * sy, 0, 0, cp, sp, 0, sy, -sp * cy, cp * cy, 0, 0, 0, 0, 1]
    cdef const Matrix* parent
    cdef int index, column
    for index in range(count):
        parent = &matrices[bones[index].parent] if bones[index].parent >= 0 else &camera
        move_about(&motions[index], &bones[index].pivot.x, &local)
        for column in range(0, 16, 4):
            transform(parent, &local.m[column], local.m[column + 3], &matrices[index].m[column])


cdef inline void move_about(const Motion* motion, const float* pivot, Matrix* out) noexcept nogil:
    cdef float x = motion.turn.x, y = motion.turn.y, z = motion.turn.z, w = motion.turn.w
    cdef float[4] moved
    cdef int index
    out.m[:] = [
        1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), 0,
        2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0,
        2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), 0,
        0, 0, 0, 1,
    ]
    for index in range(12):
        out.m[index] *= motion.scale[index // 4]
    transform(out, pivot, 0, moved)
    for index in range(3):
        out.m[12 + index] = pivot[index] + (&motion.shift.x)[index] - moved[index]


cdef inline void transform(const Matrix* by, const float* v, float w, float* out) noexcept nogil:
    cdef int i
    for i in range(4):
        out[i] = by.m[i] * v[0] + by.m[4 + i] * v[1] + by.m[8 + i] * v[2] + by.m[12 + i] * w


cdef inline float clamp(float value, float low, float high) noexcept nogil:
    """NaN gives `low`: a long chain of large scales can overflow though each was checked."""
    value = value if value > low else low
    return value if value < high else high


cdef void add_morph(
    Morphing* morphing, const Delta* deltas, int count, float weight
) noexcept nogil:
    cdef float* sums
    cdef int index, i
    for index in range(count):
        sums = morphing.offsets[deltas[index].vertex - morphing.first].by
        for i in range(6):
            sums[i] += weight * deltas[index].offset.by[i]


cdef stage project_vertices(
    const Vertex* vertices, uint32_t count, const Matrix* matrices, Morphing morphing,
    const View* view, float shading, Point* points, Outward* outward,
) noexcept nogil:
    """`shading` is how much a vertex's shade darkens it. `outward` may be NULL."""
    cdef float fine = 2 << SUBSAMPLE_BITS, reach = 2 * MAX_SIDE * fine
    cdef float scale = view.scale * fine, distance = view.distance, eye_level = view.eye_level
    cdef float centre_x = view.x * fine, centre_y = view.y * fine - eye_level * scale
    cdef float[4] position, normal
    cdef float[6] morphed
    cdef Vector sun = view.light
    cdef float zoom, light, length, z
    cdef const float* rest
    cdef const Vertex* vertex
    cdef Matrix skin
    cdef uint32_t index
    cdef int slot, i
    for index in range(count):
        vertex = &vertices[index]
        for i in range(16):
            skin.m[i] = vertex.weights[0] * matrices[vertex.bones[0]].m[i]
        if vertex.weights[0] < 1:
            for slot in range(1, 4):
                if vertex.weights[slot]:
                    for i in range(16):
                        skin.m[i] += vertex.weights[slot] * matrices[vertex.bones[slot]].m[i]
        rest = <const float*>vertex
        if morphing.first <= index < morphing.end:
            for i in range(6):
                morphed[i] = rest[i] + morphing.offsets[index - morphing.first].by[i]
            rest = morphed
        transform(&skin, rest, 1, position)
        transform(&skin, rest + 3, 0, normal)
        length = sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2])
        light = (normal[0] * sun.x + normal[1] * sun.y + normal[2] * sun.z) / length
        z = clamp(position[2], -1, 1)
        zoom = scale * distance / (distance - z)
        points[index] = Point(
            <int32_t>clamp(centre_x + position[0] * zoom, -reach, reach),
            <int32_t>clamp(centre_y - (position[1] - eye_level) * zoom, -reach, reach),
            (z * 32000 + 32768) * 65536,
            (clamp(light - shading * vertex.shade, -1, 1) * 127 + 128) * 65536,
            vertex.u,
            vertex.v,
        )
        if outward:
            outward[index] = Outward(
                clamp(normal[0] / length, -1, 1),
                -clamp(normal[1] / length, -1, 1),
                clamp(normal[2] / length, -1, 1),
                zoom * clamp(1 - vertex.shade, 0, 1),
            )


cdef inline Point swollen(Point point, Outward way, float swell) noexcept nogil:
    """It goes straight back too, so that it can never come through its own surface."""
    cdef float reach = 2 * MAX_SIDE * (2 << SUBSAMPLE_BITS)
    point.x = <int32_t>clamp(point.x + way.x * way.reach * swell, -reach, reach)
    point.y = <int32_t>clamp(point.y + way.y * way.reach * swell, -reach, reach)
    point.nearness = max(point.nearness - <float>(32000 * 65536.0) * swell, <float>(768 * 65536))
    return point
