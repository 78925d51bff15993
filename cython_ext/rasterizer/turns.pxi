# Vectors, quaternions and the rigid moves made of both.

ctypedef struct Vector:
    float x, y, z

ctypedef struct Turn:
    float x, y, z, w

# From the rest pose to where a bone has gone: first the turn, then the shift.
ctypedef struct Rigid:
    Turn turn
    Vector shift

cdef Turn NO_TURN = Turn(0, 0, 0, 1)
cdef Rigid UNMOVED = Rigid(NO_TURN, Vector(0, 0, 0))


cdef inline Vector plus(Vector a, Vector b, float times) noexcept nogil:
    return Vector(a.x + b.x * times, a.y + b.y * times, a.z + b.z * times)


cdef inline Vector minus(Vector a, Vector b) noexcept nogil:
    return plus(a, b, -1)


cdef inline float dot(Vector a, Vector b) noexcept nogil:
    return a.x * b.x + a.y * b.y + a.z * b.z


cdef inline Vector cross(Vector a, Vector b) noexcept nogil:
    return Vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)


cdef inline float length_of(Vector v) noexcept nogil:
    return sqrt(dot(v, v))


cdef inline Vector direction(Vector v) noexcept nogil:
    """Zero for a vector that has none."""
    cdef float length = length_of(v)
    return plus(Vector(0, 0, 0), v, 1 / length) if 1e-12 < length < 1e18 else Vector(0, 0, 0)


cdef inline Turn normalised(Turn q) noexcept nogil:
    """No turn for zero, NaN or an infinity, so none of them ever comes out."""
    cdef float length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w)
    if not 1e-12 < length < 1e18:
        return NO_TURN
    return Turn(q.x / length, q.y / length, q.z / length, q.w / length)


cdef inline Turn undone(Turn q) noexcept nogil:
    return Turn(-q.x, -q.y, -q.z, q.w)


cdef inline Turn after(Turn a, Turn b) noexcept nogil:
    return Turn(
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    )


cdef inline Vector turned(Turn q, Vector v) noexcept nogil:
    cdef Vector axis = Vector(q.x, q.y, q.z)
    return plus(v, cross(axis, plus(cross(axis, v), v, q.w)), 2)


cdef inline Turn arc(Vector start, Vector end) noexcept nogil:
    """The shortest turn from one unit vector to another."""
    cdef Vector axis = cross(start, end)
    cdef float w = 1 + dot(start, end)
    if w < 1e-6:  # They are opposite, and any axis across them will do.
        axis = cross(start, Vector(0, 0, 1) if fabs(start.z) < 0.9 else Vector(1, 0, 0))
    return normalised(Turn(axis.x, axis.y, axis.z, w))


cdef inline Turn part_way(Turn a, Turn b, float share) noexcept nogil:
    """The shorter way round, at an even speed."""
    cdef float cosine = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w, rest = 1 - share, angle
    if fabs(cosine) < 0.99:
        angle = acos(fabs(cosine))
        rest, share = sin(rest * angle), sin(share * angle)
    share = share if cosine >= 0 else -share
    return normalised(Turn(
        a.x * rest + b.x * share, a.y * rest + b.y * share,
        a.z * rest + b.z * share, a.w * rest + b.w * share,
    ))


cdef inline Vector carried(Rigid by, Vector v) noexcept nogil:
    return plus(turned(by.turn, v), by.shift, 1)


cdef inline Vector carried_back(Rigid by, Vector v) noexcept nogil:
    return turned(undone(by.turn), minus(v, by.shift))


cdef inline Rigid within(Rigid parent, Rigid child) noexcept nogil:
    return Rigid(after(parent.turn, child.turn), carried(parent, child.shift))


cdef inline Rigid about(Vector pivot, Turn turn, Vector shift) noexcept nogil:
    return Rigid(turn, minus(plus(pivot, shift, 1), turned(turn, pivot)))
