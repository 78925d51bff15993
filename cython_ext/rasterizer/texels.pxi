# Reading a texture, and the arithmetic of colours.

cdef inline uint32_t texel_at(Image image, const Style* style, uint32_t place) noexcept nogil:
    cdef uint32_t texel
    look_up_texels(&texel, &place, 1, image, style)
    return texel


cdef inline void look_up_texels(
    uint32_t* texels, uint32_t* places, int count, Image image, const Style* style
) noexcept nogil:
    if image.texels:
        filter_texels(
            texels, places, count, image.texels, image.width, image.height,
            style.wrap_u, style.wrap_v,
        )
    else:
        memset(texels, 0xFF, 4 * count)


cdef inline void filter_texels(
    Words texels, Words places, int count, Words texture, uint32_t width, uint32_t height,
    Wrap wrap_u, Wrap wrap_v,
) noexcept nogil:
    cdef int x
    # The limits have a type, as Cython would widen a bare one to 64 bits and halve the lanes.
    cdef uint32_t u, v, left, right, upper, lower, one = 1, last = width - 1, lowest = height - 1
    for x in range(count):  # vectorized
        # In 256ths of a texel, from the centre of the texel before the first.
        u = (unwrapped(places[x] & 0xFFFFU, wrap_u) * width >> 8) + 128
        v = (unwrapped(places[x] >> 16, wrap_v) * height >> 8) + 128
        left, right = max(<uint32_t>(u >> 8), one) - one, min(<uint32_t>(u >> 8), last)
        upper = (max(<uint32_t>(v >> 8), one) - one) * width
        lower = min(<uint32_t>(v >> 8), lowest) * width
        texels[x] = between(
            between(texture[<int>(upper + left)], texture[<int>(upper + right)], u & 0xFFU),
            between(texture[<int>(lower + left)], texture[<int>(lower + right)], u & 0xFFU),
            v & 0xFFU,
        )


cdef inline uint32_t unwrapped(int32_t place, Wrap wrap) noexcept nogil:
    """A place's 16 bits span `zoom` textures, starting `before` the real one."""
    place = min(max(place * wrap.zoom - wrap.before, <int32_t>0), wrap.last)
    return (place ^ -(place >> 16 & wrap.mirrors)) & 0xFFFF


cdef inline uint32_t between(uint32_t a, uint32_t b, uint32_t share) noexcept nogil:
    """Two channels share a word, each with 16 bits. `share` is of 256."""
    cdef uint32_t rest = 256U - share
    return (
        ((a & 0xFF00FFU) * rest + (b & 0xFF00FFU) * share) >> 8 & 0xFF00FFU
        | ((a >> 8 & 0xFF00FFU) * rest + (b >> 8 & 0xFF00FFU) * share) & 0xFF00FF00U
    )


cdef inline uint32_t toned(uint32_t shaded, uint32_t lit, uint32_t ramp_colour) noexcept nogil:
    """The top byte of a ramp's colour says how lit it is."""
    return between(shaded, lit, (ramp_colour >> 24) + (ramp_colour >> 31))


cdef inline uint32_t tinted(uint32_t colour, uint32_t texel) noexcept nogil:
    return (
        colour & 0xFF000000U
        | product(colour >> 16, texel >> 16) << 16
        | product(colour >> 8, texel >> 8) << 8
        | product(colour, texel)
    )


cdef inline uint32_t product(uint32_t a, uint32_t b) noexcept nogil:
    return ((a & 0xFFU) + 1U) * (b & 0xFFU) >> 8
