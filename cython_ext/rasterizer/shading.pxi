# Gives each visible sample its colour, once, however many triangles covered it.

# For the background, then for each surface. A sample's low 16 bits are an index into `ramps`.
ctypedef struct Palette:
    const Style* styles[MAX_SURFACES + 1]
    uint32_t ramps[(MAX_SURFACES + 1) * LEVELS]
    float swell  # of the widest hull
    bint blends, shines


cdef void add_style(Palette* palette, int number, const Style* style, int group) noexcept nogil:
    palette.styles[number] = style
    palette.swell = max(palette.swell, style.swell)
    palette.blends |= style.alpha >= BLEND
    palette.shines |= style.sheen.texels != NULL
    mix_ramp(&palette.ramps[number * LEVELS], style.ramp, group)


cdef stage mix_ramp(Words mixed, Words ramp, uint32_t group) noexcept nogil:
    cdef int level
    for level in range(LEVELS):  # vectorized
        mixed[level] = ramp[level] & 0xFFFFFFU | (group | COVERED_BIT) << 24


cdef stage shade(const Canvas* canvas, int y, Palette* palette) noexcept nogil:
    """Two rows, from `y`."""
    cdef Span span = span_at(canvas, y)[0]
    cdef int left = span.left & -BLOCK, count = whole_blocks(span.right - left), row
    cdef uint32_t* colours = canvas.colours + left
    cdef Py_ssize_t at
    for row in range(y, y + 2):
        at = sample_at(canvas, canvas.box.left + left, row)
        look_up(colours, canvas.samples + at, palette.ramps, count)
        if canvas.textured.top <= row < canvas.textured.bottom:
            texture_row(canvas, row, span, palette)
        split(canvas.samples + at, colours, canvas.groups + at, canvas.nearness + at, count)


cdef inline void look_up(Words colours, Words samples, Words ramps, int count) noexcept nogil:
    cdef int x
    for x in range(count):
        colours[x] = ramps[<int>(samples[x] & 0xFFFFU)]


cdef inline void texture_row(
    const Canvas* canvas, int y, Span span, const Palette* palette
) noexcept nogil:
    """Goes by runs of one surface."""
    cdef Py_ssize_t start = sample_at(canvas, canvas.box.left, y)
    cdef uint32_t* samples = canvas.samples + start
    cdef int x = max(canvas.textured.left - canvas.box.left, span.left), first
    cdef int end = min(canvas.textured.right - canvas.box.left, span.right)
    cdef uint8_t surface
    cdef const Style* style
    while x < end:
        first, surface = x, samples[x] >> 8
        while x + LANES <= end and is_all(samples + x, surface):
            x += LANES
        while x < end and <uint8_t>(samples[x] >> 8) == surface:
            x += 1
        style = palette.styles[surface]
        if style and style.textured:
            texture_run(
                canvas, canvas.colours + first, canvas.places + start + first, samples + first,
                x - first, style,
            )
        if style and style.sheen.texels:
            sheen_run(canvas, canvas.colours + first, start + first, x - first, style)


cdef inline bint is_all(const uint32_t* samples, uint32_t surface) noexcept nogil:
    cdef uint32_t others = 0
    cdef int x
    for x in range(LANES):
        others |= samples[x] ^ surface << 8
    return not others & 0xFF00U


cdef inline void texture_run(
    const Canvas* canvas, uint32_t* colours, uint32_t* places, uint32_t* samples, int count,
    const Style* style,
) noexcept nogil:
    cdef uint32_t* shaded = canvas.texels + canvas.stride
    cdef int x
    look_up_texels(canvas.texels, places, whole_lanes(count), style.lit, style)
    if style.two_toned:
        look_up_texels(shaded, places, whole_lanes(count), style.shaded, style)
        for x in range(count):
            canvas.texels[x] = toned(shaded[x], canvas.texels[x], style.ramp[samples[x] & 0xFFU])
    tint(colours, canvas.texels, count)


cdef inline void tint(Words colours, Words texels, int count) noexcept nogil:
    cdef int x
    cdef uint32_t inside
    for x in range(whole_lanes(count)):  # vectorized
        inside = -<uint32_t>(x < count)
        colours[x] = tinted(colours[x], texels[x] | ~inside)


cdef inline void split(
    Words samples, Words colours, Bytes groups, Bytes nearness, int count
) noexcept nogil:
    """Outlines work on planes of bytes, which puts four times as many samples in a vector."""
    cdef int x
    cdef uint8_t group, near
    for x in range(count):  # vectorized
        group, near = colours[x] >> 24 & GROUP_BITS, samples[x] >> 24
        groups[x] = group
        nearness[x] = near if group else 0
        samples[x] = colours[x] | <uint32_t>(<int32_t>colours[x] >> 31) << 24
