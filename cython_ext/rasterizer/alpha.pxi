# Triangles that can be seen through. Each sample needs its texel before it is known to count.

cdef inline void cut_out_triangle(
    Canvas* canvas, const Cover* cover, uint32_t surface, const Style* style
) noexcept nogil:
    cdef Py_ssize_t at = sample_at(canvas, cover.box.left, cover.box.top)
    cdef uint32_t x, y, new, place
    cdef Image image = style.lit
    if is_fine(cover.u, image.width, style.wrap_u) or is_fine(cover.v, image.height, style.wrap_v):
        cut_out_rows(
            canvas.places + at, canvas.samples + at, canvas.stride, cover[0], surface,
            image.texels, style[0],
        )
        return
    for y in range(<uint32_t>(cover.box.bottom - cover.box.top)):
        for x in range(<uint32_t>(cover.box.right - cover.box.left)):
            new = sample(cover, surface, x, y)
            if new > canvas.samples[at + x]:
                place = place_at(cover.u, cover.v, x, y)
                if opacity_of(texel_at(image, style, place), style.opacity) >= style.cutoff:
                    canvas.samples[at + x], canvas.places[at + x] = new, place
        at += canvas.stride


cdef inline bint is_fine(Slope along, uint32_t texels, Wrap wrap) noexcept nogil:
    """Whether a texel is at most three samples long, so that its corners wouldn't show."""
    cdef double step = max(fabs(<int32_t>along.across), fabs(<int32_t>along.down))
    return 3 * step * texels * wrap.zoom >= 2.0 ** 32


cdef inline void cut_out_rows(
    Words places, Words samples, Py_ssize_t stride, Cover cover, uint32_t surface, Words texture,
    Style style,
) noexcept nogil:
    """Goes by the nearest texel."""
    cdef uint32_t x, y, new, wins, place, column, row, texel
    cdef uint32_t width = whole_lanes(cover.box.right - cover.box.left)
    for y in range(<uint32_t>(cover.box.bottom - cover.box.top)):
        for x in range(0 if is_hidden(samples, width, &cover, surface, y) else width):  # vectorized
            new = sample(&cover, surface, x, y)
            place = place_at(cover.u, cover.v, x, y)
            column = unwrapped(place & 0xFFFFU, style.wrap_u) * style.lit.width >> 16
            row = unwrapped(place >> 16, style.wrap_v) * style.lit.height >> 16
            wins = -<uint32_t>(new > samples[x])
            texel = texture[<int>((row * style.lit.width + column) & wins)]  # spares the cache
            wins &= -<uint32_t>(opacity_of(texel, style.opacity) >= style.cutoff)
            places[x] = place & wins | places[x] & ~wins
            samples[x] = max(samples[x], new & wins)
        samples += stride
        places += stride


cdef inline bint is_hidden(
    Words samples, uint32_t width, const Cover* cover, uint32_t surface, uint32_t y
) noexcept nogil:
    """Asking costs far less than the texels of a row that lies behind what is there."""
    cdef uint32_t x, new, wins = 0
    for x in range(width):  # vectorized
        new = sample(cover, surface, x, y)
        wins |= -<uint32_t>(new > samples[x])
    return not wins


cdef inline void blend_triangle(
    Canvas* canvas, const Cover* cover, uint32_t surface, const Style* style, Picture* picture
) noexcept nogil:
    """Comes after shading, so the samples are premultiplied colours by now."""
    cdef Py_ssize_t at = sample_at(canvas, cover.box.left, cover.box.top)
    cdef uint32_t x, y, new, opacity
    for y in range(<uint32_t>(cover.box.bottom - cover.box.top)):
        for x in range(<uint32_t>(cover.box.right - cover.box.left)):
            new = sample(cover, surface, x, y)
            # A step of grace, for what is painted right on another surface.
            if new and (new >> 16) + 1 >= canvas.depths[at + x] >> 16:
                opacity = blend(
                    &canvas.samples[at + x], style.ramp[new & 0xFFU], style, cover, x, y
                )
                if opacity:
                    claim(canvas, cover.box.left + x, cover.box.top + y, new, opacity, picture)
                    if style.alpha == BLEND_WITH_DEPTH:
                        canvas.depths[at + x] = new
        at += canvas.stride


cdef inline uint32_t blend(
    uint32_t* under, uint32_t colour, const Style* style, const Cover* cover, uint32_t x, uint32_t y
) noexcept nogil:
    cdef uint32_t place = place_at(cover.u, cover.v, x, y)
    cdef uint32_t texel = texel_at(style.lit, style, place)
    cdef uint32_t opacity = opacity_of(texel, style.opacity)
    if style.two_toned:
        texel = toned(texel_at(style.shaded, style, place), texel, colour)
    colour = tinted(colour | 0xFF000000U, texel)
    if style.sheen.texels:
        colour = brightened(
            colour, sheen_at(style, place_at(cover.sheen_u, cover.sheen_v, x, y), place)
        )
    under[0] = between(under[0], colour, opacity)
    return opacity


cdef inline void claim(
    Canvas* canvas, int x, int y, uint32_t new, uint32_t opacity, Picture* picture
) noexcept nogil:
    """Does for a blended sample what surveying and shading did for the solid ones."""
    cdef Span* span = span_at(canvas, y)
    cdef int left = x - canvas.box.left & -2
    if span.left < span.right:
        span[0] = Span(min(span.left, left), max(span.right, left + 2))
    else:
        span[0] = Span(left, left + 2)
    cdef uint8_t* owner = &picture.owners[y // 2 * picture.width + x // 2]
    cdef Py_ssize_t at = sample_at(canvas, x, y)
    if not owner[0] or opacity >= 128:
        owner[0] = new >> 8
    if opacity >= 128 and canvas.group:
        canvas.groups[at], canvas.nearness[at] = canvas.group, new >> 24


cdef inline uint32_t opacity_of(uint32_t texel, uint32_t overall) noexcept nogil:
    return ((texel >> 24) + (texel >> 31)) * overall >> 8
