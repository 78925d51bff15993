# From bones and vertices to lit points on the screen.

# Four columns, padded so that each is one vector: the three axes, then the translation.
ctypedef struct Matrix:
    float m[16]

# Toward the light, from the upper left of the viewer.
cdef float LIGHT_X = -0.45, LIGHT_Y = 0.66, LIGHT_Z = 0.6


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
        move_about(&motions[index], bones[index].pivot, &local)
        for column in range(0, 16, 4):
            transform(parent, &local.m[column], local.m[column + 3], &matrices[index].m[column])


cdef inline void move_about(const Motion* motion, const float* pivot, Matrix* out) noexcept nogil:
    cdef float x = motion.turn[0], y = motion.turn[1], z = motion.turn[2], w = motion.turn[3]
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
        out.m[12 + index] = pivot[index] + motion.shift[index] - moved[index]


cdef inline void transform(const Matrix* by, const float* v, float w, float* out) noexcept nogil:
    cdef int i
    for i in range(4):
        out[i] = by.m[i] * v[0] + by.m[4 + i] * v[1] + by.m[8 + i] * v[2] + by.m[12 + i] * w


cdef inline float clamp(float value, float low, float high) noexcept nogil:
    """NaN gives `low`: a long chain of large scales can overflow though each was checked."""
    value = value if value > low else low
    return value if value < high else high


cdef stage project_vertices(
    const Vertex* vertices, int count, const Matrix* matrices, const View* view, Point* points
) noexcept nogil:
    cdef float fine = 2 << SUBSAMPLE_BITS, reach = 2 * MAX_SIDE * fine
    cdef float scale = view.scale * fine, distance = view.distance, eye_level = view.eye_level
    cdef float centre_x = view.x * fine, centre_y = view.y * fine - eye_level * scale
    cdef float[4] position, normal
    cdef float zoom, light, z
    cdef const Vertex* vertex
    cdef Matrix skin
    cdef int index, slot, i
    for index in range(count):
        vertex = &vertices[index]
        for i in range(16):
            skin.m[i] = vertex.weights[0] * matrices[vertex.bones[0]].m[i]
        for slot in range(1, 4):
            if vertex.weights[slot]:
                for i in range(16):
                    skin.m[i] += vertex.weights[slot] * matrices[vertex.bones[slot]].m[i]
        transform(&skin, vertex.position, 1, position)
        transform(&skin, vertex.normal, 0, normal)
        light = (normal[0] * LIGHT_X + normal[1] * LIGHT_Y + normal[2] * LIGHT_Z) / <float>sqrt(
            normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]
        )
        z = clamp(position[2], -1, 1)
        zoom = scale * distance / (distance - z)
        points[index] = Point(
            <int32_t>clamp(centre_x + position[0] * zoom, -reach, reach),
            <int32_t>clamp(centre_y - (position[1] - eye_level) * zoom, -reach, reach),
            (z * 32000 + 32768) * 65536,
            (clamp(light - vertex.shade, -1, 1) * 127 + 128) * 65536,
            vertex.u,
            vertex.v,
        )
