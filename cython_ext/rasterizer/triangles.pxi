# Fills triangles. A sample is one word with nearness on top, so the depth test is a maximum.

cdef enum:
    FRONTS = 1
    BACKS = 2
    BOTH = 3

# A value that changes evenly over a triangle. It may wrap outside it, where it is not used.
ctypedef struct Slope:
    uint32_t at, across, down

# A triangle's sides from its first corner, over its area; and the way to the first sample.
ctypedef struct Basis:
    double bx, by, cx, cy, x, y


# A triangle's box in the canvas, and all that changes across it.
ctypedef struct Cover:
    Box box
    Slope ab, bc, ca, nearness, light, u, v, sheen_u, sheen_v


cdef stage fill_surface(
    Canvas* canvas, const Point* points, const Outward* outward, const Triangle* triangles,
    int count, uint32_t surface, const Style* style, Picture* picture,
) noexcept nogil:
    """The plainest surfaces get a copy of the loop in which the compiler settles every choice."""
    cdef Style plain
    cdef bint pictured = style.textured or style.sheen.texels != NULL
    if style.alpha == OPAQUE and not (pictured or style.two_sided or style.swell):
        plain.alpha, plain.textured, plain.sheen.texels, plain.swell = OPAQUE, False, NULL, 0
        fill_triangles(canvas, points, outward, triangles, count, surface, &plain, FRONTS, picture)
        return
    cdef int sides = BACKS if style.swell else BOTH if style.two_sided else FRONTS, faces
    # A mask's fronts go first, as they hide most of its backs. A blend's backs show through them.
    cdef int first = FRONTS if style.alpha == MASK else BACKS
    while sides:
        faces = first if sides == BOTH and style.alpha != OPAQUE else sides
        fill_triangles(canvas, points, outward, triangles, count, surface, style, faces, picture)
        sides -= faces


cdef inline void fill_triangles(
    Canvas* canvas, const Point* points, const Outward* outward, const Triangle* triangles,
    int count, uint32_t surface, const Style* style, int faces, Picture* picture,
) noexcept nogil:
    """A hull is the back faces of its surface, swollen so that they show round the edge."""
    cdef bint hull = style.swell > 0
    cdef const Point *a
    cdef const Point *b
    cdef const Point *c
    cdef Point[3] moved
    cdef Triangle corners
    cdef Cover cover
    cdef Basis basis
    cdef int64_t area
    cdef int index
    for index in range(count):
        corners = triangles[index]
        # The screen's y points down, which reverses the winding.
        a, b, c = &points[corners.a], &points[corners.c], &points[corners.b]
        if hull:
            # Amid a surface that faces the viewer, a back face is only a sliver that has flipped.
            if min(
                outward[corners.a].facing, outward[corners.b].facing, outward[corners.c].facing
            ) > 0.25:
                continue
            moved[0] = swollen(a[0], outward[corners.a], style.swell)
            moved[1] = swollen(b[0], outward[corners.c], style.swell)
            moved[2] = swollen(c[0], outward[corners.b], style.swell)
            a, b, c = &moved[0], &moved[1], &moved[2]
        area = <int64_t>(b.x - a.x) * (c.y - a.y) - <int64_t>(b.y - a.y) * (c.x - a.x)
        if area < 0 and faces & BACKS:
            b, c = c, b
            corners.b, corners.c = corners.c, corners.b
        elif area <= 0 or not faces & FRONTS:
            continue
        if not measure(&cover, &basis, canvas, a, b, c, area if area > 0 else -area, style):
            continue
        if area < 0 and not hull:
            cover.light = Slope(
                (LEVELS << 16) - cover.light.at, -cover.light.across, -cover.light.down
            )
        if style.sheen.texels:
            measure_sheen(
                &cover, &basis, &outward[corners.a], &outward[corners.c], &outward[corners.b],
                1 if area > 0 else -1,
            )
        fill_triangle(canvas, &cover, surface << 8, style, picture)


cdef inline bint measure(
    Cover* cover, Basis* basis, const Canvas* canvas, const Point* a, const Point* b,
    const Point* c, int64_t area, const Style* style,
) noexcept nogil:
    """False if the triangle falls between the samples, as most of a fine mesh's do."""
    cdef int left = max(next_sample(min(a.x, b.x, c.x)), canvas.box.left)
    cdef int top = max(next_sample(min(a.y, b.y, c.y)), canvas.box.top)
    cdef int right = min(next_sample(max(a.x, b.x, c.x)), canvas.box.right)
    cdef int bottom = min(next_sample(max(a.y, b.y, c.y)), canvas.box.bottom)
    if left >= right or top >= bottom:
        return False
    cdef int x = (2 * left + 1) << (SUBSAMPLE_BITS - 1), y = (2 * top + 1) << (SUBSAMPLE_BITS - 1)
    cdef double share = 1.0 / area
    basis[0] = Basis(
        (b.x - a.x) * share, (b.y - a.y) * share, (c.x - a.x) * share, (c.y - a.y) * share,
        x - a.x, y - a.y,
    )
    cover.box = Box(left, top, right, bottom)
    cover.ab, cover.bc, cover.ca = edge(a, b, x, y), edge(b, c, x, y), edge(c, a, x, y)
    cover.nearness = slope(basis, a.nearness, b.nearness, c.nearness)
    cover.light = slope(basis, a.light, b.light, c.light)
    if style.textured:
        cover.u = texture_slope(basis, a.u, b.u, c.u, style.scale_u, style.offset_u)
        cover.v = texture_slope(basis, a.v, b.v, c.v, style.scale_v, style.offset_v)
    else:
        cover.u = cover.v = Slope(0, 0, 0)
    return True


cdef inline void fill_triangle(
    Canvas* canvas, const Cover* cover, uint32_t surface, const Style* style, Picture* picture
) noexcept nogil:
    cdef Py_ssize_t start = sample_at(canvas, cover.box.left, cover.box.top), at
    cdef uint32_t width = whole_lanes(cover.box.right - cover.box.left), strip, left
    if style.alpha >= BLEND:
        blend_triangle(canvas, cover, surface, style, picture)
        return
    if not style.textured:
        fill_rows(canvas.samples + start, canvas.stride, width, cover[0], surface)
    elif style.alpha == MASK:
        cut_out_triangle(canvas, cover, surface, style)
    if not (style.textured or style.sheen.texels):
        return
    canvas.textured = enclosing(canvas.textured, cover.box)
    # Down a strip one vector wide, every value only needs adding to.
    for strip in range(width // LANES):
        left, at = strip * LANES, start + strip * LANES
        if style.textured and style.alpha == OPAQUE:
            fill_textured_strip(
                canvas.places + at, canvas.samples + at, canvas.stride, left, cover[0], surface
            )
        if style.sheen.texels:
            note_sheen(
                canvas.sheens + at, canvas.samples + at, canvas.stride, left, cover[0], surface
            )


cdef inline void fill_rows(
    Words samples, Py_ssize_t stride, uint32_t width, Cover cover, uint32_t surface
) noexcept nogil:
    cdef uint32_t x, y
    for y in range(<uint32_t>(cover.box.bottom - cover.box.top)):
        for x in range(width):  # vectorized
            samples[x] = max(samples[x], sample(&cover, surface, x, y))
        samples += stride


cdef inline void fill_textured_strip(
    Words places, Words samples, Py_ssize_t stride, uint32_t left, Cover cover, uint32_t surface
) noexcept nogil:
    """Does as fill_rows, and notes the place in the texture of each sample that it wins."""
    cdef uint32_t x, y, new, wins, place
    for y in range(<uint32_t>(cover.box.bottom - cover.box.top)):
        for x in range(LANES):  # vectorized
            new = sample(&cover, surface, left + x, y)
            wins = -<uint32_t>(new > samples[x])
            place = place_at(cover.u, cover.v, left + x, y)
            places[x] = place & wins | places[x] & ~wins
            samples[x] = max(samples[x], new)
        samples += stride
        places += stride


cdef inline uint32_t sample(
    const Cover* of, uint32_t surface, uint32_t x, uint32_t y
) noexcept nogil:
    """Zero outside the triangle. The light is masked so that it can never alter the surface."""
    cdef int32_t sides = value(of.ab, x, y) | value(of.bc, x, y) | value(of.ca, x, y)
    return ~<uint32_t>(sides >> 31) & (
        value(of.nearness, x, y) & 0xFFFF0000U | surface | value(of.light, x, y) >> 16 & 0xFFU
    )


cdef inline uint32_t place_at(Slope u, Slope v, uint32_t x, uint32_t y) noexcept nogil:
    return value(v, x, y) & 0xFFFF0000U | value(u, x, y) >> 16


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


cdef inline Slope texture_slope(
    const Basis* basis, double a, double b, double c, double scale, double offset
) noexcept nogil:
    return slope(basis, a * scale + offset, b * scale + offset, c * scale + offset)
