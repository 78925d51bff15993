# Fills triangles. A sample is one word with nearness on top, so the depth test is a maximum.

# A value that changes evenly over a triangle. It may wrap outside it, where it is not used.
ctypedef struct Slope:
    uint32_t at, across, down

# A triangle's sides from its first corner, over its area; and the way to the first sample.
ctypedef struct Basis:
    double bx, by, cx, cy, x, y


cdef stage fill_surface(
    Canvas* canvas, const Point* points, const Triangle* triangles, int count,
    uint32_t surface, bint textured,
) noexcept nogil:
    cdef const Point *a
    cdef const Point *b
    cdef const Point *c
    cdef int64_t area
    cdef int index
    for index in range(count):
        a = &points[triangles[index].a]
        # The screen's y points down, which reverses the winding.
        b, c = &points[triangles[index].c], &points[triangles[index].b]
        area = <int64_t>(b.x - a.x) * (c.y - a.y) - <int64_t>(b.y - a.y) * (c.x - a.x)
        if area > 0:
            fill_triangle(canvas, a, b, c, area, surface << 8, textured)


cdef inline void fill_triangle(
    Canvas* canvas, const Point* a, const Point* b, const Point* c, int64_t area,
    uint32_t surface, bint textured,
) noexcept nogil:
    cdef int left = max(next_sample(min(a.x, b.x, c.x)), canvas.box.left)
    cdef int top = max(next_sample(min(a.y, b.y, c.y)), canvas.box.top)
    cdef int right = min(next_sample(max(a.x, b.x, c.x)), canvas.box.right)
    cdef int bottom = min(next_sample(max(a.y, b.y, c.y)), canvas.box.bottom)
    if left >= right or top >= bottom:
        return
    cdef int x = (2 * left + 1) << (SUBSAMPLE_BITS - 1), y = (2 * top + 1) << (SUBSAMPLE_BITS - 1)
    cdef double share = 1.0 / area
    cdef Basis basis = Basis(
        (b.x - a.x) * share, (b.y - a.y) * share, (c.x - a.x) * share, (c.y - a.y) * share,
        x - a.x, y - a.y,
    )
    cdef Slope ab = edge(a, b, x, y), bc = edge(b, c, x, y), ca = edge(c, a, x, y)
    cdef Slope nearness = slope(&basis, a.nearness, b.nearness, c.nearness)
    cdef Slope light = slope(&basis, a.light, b.light, c.light)
    cdef Py_ssize_t start = sample_at(canvas, left, top), stride = canvas.stride
    cdef uint32_t width = (right - left + LANES - 1) & -LANES
    if textured:
        canvas.textured = enclosing(canvas.textured, Box(left, top, right, bottom))
        fill_textured_rows(
            canvas.places + start, canvas.samples + start, stride, width, bottom - top,
            ab, bc, ca, nearness, light, surface,
            texture_slope(&basis, a.u, b.u, c.u), texture_slope(&basis, a.v, b.v, c.v),
        )
    else:
        fill_rows(
            canvas.samples + start, stride, width, bottom - top, ab, bc, ca, nearness, light,
            surface,
        )


cdef inline void fill_rows(
    Words samples, Py_ssize_t stride, uint32_t width, uint32_t height,
    Slope ab, Slope bc, Slope ca, Slope nearness, Slope light, uint32_t surface,
) noexcept nogil:
    cdef uint32_t x, y
    for y in range(height):
        for x in range(width):  # vectorized
            samples[x] = max(samples[x], sample(ab, bc, ca, nearness, light, surface, x, y))
        samples += stride


cdef inline void fill_textured_rows(
    Words places, Words samples, Py_ssize_t stride, uint32_t width, uint32_t height,
    Slope ab, Slope bc, Slope ca, Slope nearness, Slope light, uint32_t surface, Slope u, Slope v,
) noexcept nogil:
    """Does as fill_rows, and notes the place in the texture of each sample that it wins."""
    cdef uint32_t x, y, new, wins, place
    for y in range(height):
        for x in range(width):  # vectorized
            new = sample(ab, bc, ca, nearness, light, surface, x, y)
            wins = -<uint32_t>(new > samples[x])
            place = value(v, x, y) & 0xFFFF0000U | value(u, x, y) >> 16
            places[x] = place & wins | places[x] & ~wins
            samples[x] = max(samples[x], new)
        samples += stride
        places += stride


cdef inline uint32_t sample(
    Slope ab, Slope bc, Slope ca, Slope nearness, Slope light, uint32_t surface,
    uint32_t x, uint32_t y,
) noexcept nogil:
    """Zero outside the triangle. The light is masked so that it can never alter the surface."""
    cdef uint32_t outside = <int32_t>(value(ab, x, y) | value(bc, x, y) | value(ca, x, y)) >> 31
    return ~outside & (
        value(nearness, x, y) & 0xFFFF0000U | surface | value(light, x, y) >> 16 & 0xFFU
    )


cdef inline uint32_t value(Slope of, uint32_t x, uint32_t y) noexcept nogil:
    """Multiplied out, because gcc leaves the loops scalar if they keep running sums."""
    return of.at + y * of.down + x * of.across


cdef inline int next_sample(int subsample) noexcept nogil:
    """The first sample whose centre is at or after this."""
    return (subsample + (1 << (SUBSAMPLE_BITS - 1)) - 1) >> SUBSAMPLE_BITS


cdef inline Slope edge(const Point* a, const Point* b, int x, int y) noexcept nogil:
    """Negative outside. A sample exactly on an edge belongs to a top or a left one."""
    cdef int64_t dx = b.x - a.x, dy = b.y - a.y
    cdef bint excluded = (dy > 0) | ((dy == 0) & (dx < 0))
    # Whole samples step by multiples of what is shifted out, so the sign stays exact.
    return Slope((dx * (y - a.y) - dy * (x - a.x) - excluded) >> SUBSAMPLE_BITS, -dy, dx)


cdef inline Slope slope(const Basis* basis, double a, double b, double c) noexcept nogil:
    cdef double across = (b - a) * basis.cy - (c - a) * basis.by
    cdef double down = (c - a) * basis.bx - (b - a) * basis.cx
    return Slope(
        <int64_t>(a + across * basis.x + down * basis.y),
        <int64_t>(across * (1 << SUBSAMPLE_BITS)),
        <int64_t>(down * (1 << SUBSAMPLE_BITS)),
    )


cdef inline Slope texture_slope(const Basis* basis, double a, double b, double c) noexcept nogil:
    """Once across the texture is once round a word, so textures repeat."""
    return slope(basis, a * 2.0 ** 32, b * 2.0 ** 32, c * 2.0 ** 32)
