# Light that depends only on which way a surface faces the viewer, such as a matcap or a rim.
# It is a picture of the directions, in a stereographic projection: there, unlike on a picture of a
# ball, equal angles are about equally far apart, so places can be interpolated over a triangle.

cdef inline void measure_sheen(
    Cover* cover, const Basis* basis, const Outward* a, const Outward* b, const Outward* c,
    float side,
) noexcept nogil:
    """`side` is 1 for a front face and -1 for a back one."""
    cdef Vector p = on_sheen(a, side), q = on_sheen(b, side), r = on_sheen(c, side)
    cover.sheen_u = texture_slope(basis, p.x, q.x, r.x, 0.499 * 2.0 ** 32, 2.0 ** 31)
    cover.sheen_v = texture_slope(basis, p.y, q.y, r.y, 0.499 * 2.0 ** 32, 2.0 ** 31)


cdef inline Vector on_sheen(const Outward* way, float side) noexcept nogil:
    """Within the unit circle. A normal that points away is on its edge."""
    cdef float facing = side * way.facing
    cdef float share = side / (1 + facing if facing >= 0 else sqrt(1.001 - facing * facing))
    return Vector(clamp(way.x * share, -1, 1), clamp(way.y * share, -1, 1), 0)


cdef inline void note_sheen(
    Words sheens, Words samples, Py_ssize_t stride, uint32_t left, Cover cover, uint32_t surface
) noexcept nogil:
    """For the samples of a strip that the triangle has just won."""
    cdef uint32_t x, y, new, won, place
    for y in range(<uint32_t>(cover.box.bottom - cover.box.top)):
        for x in range(LANES):  # vectorized
            new = sample(&cover, surface, left + x, y)
            won = -<uint32_t>(new == samples[x])
            place = place_at(cover.sheen_u, cover.sheen_v, left + x, y)
            sheens[x] = place & won | sheens[x] & ~won
        samples += stride
        sheens += stride


cdef inline void sheen_run(
    const Canvas* canvas, uint32_t* colours, Py_ssize_t at, int count, const Style* style
) noexcept nogil:
    cdef uint32_t* mask = canvas.texels + canvas.stride
    cdef int lanes = whole_lanes(count)
    look_up_sheen(canvas.texels, canvas.sheens + at, lanes, style.sheen.texels, style.sheen)
    if style.sheen_mask.texels:
        look_up_texels(mask, canvas.places + at, lanes, style.sheen_mask, style)
        tint(canvas.texels, mask, count)
    brighten(colours, canvas.texels, count)


cdef inline uint32_t sheen_at(const Style* style, uint32_t facing, uint32_t place) noexcept nogil:
    cdef uint32_t sheen
    look_up_sheen(&sheen, &facing, 1, style.sheen.texels, style.sheen)
    return tinted(sheen, texel_at(style.sheen_mask, style, place))


cdef inline void look_up_sheen(
    Words found, Words places, int count, Words texture, Image image
) noexcept nogil:
    cdef int x
    cdef uint32_t column, row
    for x in range(count):  # vectorized
        column = (places[x] & 0xFFFFU) * image.width >> 16
        row = (places[x] >> 16) * image.height >> 16
        found[x] = texture[<int>(row * image.width + column)]


cdef inline void brighten(Words colours, Words lights, int count) noexcept nogil:
    cdef int x
    for x in range(whole_lanes(count)):  # vectorized
        colours[x] = brightened(colours[x], lights[x] & -<uint32_t>(x < count))


cdef inline uint32_t brightened(uint32_t colour, uint32_t light) noexcept nogil:
    return (
        colour & 0xFF000000U
        | added(colour >> 16 & 0xFF, light >> 16 & 0xFF) << 16
        | added(colour >> 8 & 0xFF, light >> 8 & 0xFF) << 8
        | added(colour & 0xFF, light & 0xFF)
    )


cdef inline uint32_t added(int32_t a, int32_t b) noexcept nogil:
    """Light adds up in linear terms, which are nearly the squares of sRGB's."""
    return min(<int32_t>sqrtf(a * a + b * b), <int32_t>255)
