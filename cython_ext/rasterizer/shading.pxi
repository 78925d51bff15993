# Gives each visible sample its colour, once, however many triangles covered it.

ctypedef struct Texture:
    uint32_t* texels  # NULL for none
    uint32_t width, height

# For the background, then for each surface. A sample's low 16 bits are an index into `ramps`.
ctypedef struct Palette:
    Texture textures[MAX_SURFACES + 1]
    uint32_t ramps[(MAX_SURFACES + 1) * LEVELS]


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
            texture_row(canvas, row, palette)
        split(canvas.samples + at, colours, canvas.groups + at, canvas.nearness + at, count)


cdef inline void look_up(Words colours, Words samples, Words ramps, int count) noexcept nogil:
    cdef int x
    for x in range(count):
        colours[x] = ramps[<int>(samples[x] & 0xFFFFU)]


cdef inline void texture_row(const Canvas* canvas, int y, const Palette* palette) noexcept nogil:
    """Goes by runs of one surface."""
    cdef Py_ssize_t start = sample_at(canvas, canvas.box.left, y)
    cdef uint32_t* samples = canvas.samples + start
    cdef int x = canvas.textured.left - canvas.box.left, first
    cdef int end = canvas.textured.right - canvas.box.left
    cdef uint8_t surface
    cdef Texture texture
    while x < end:
        first, surface = x, samples[x] >> 8
        while x < end and <uint8_t>(samples[x] >> 8) == surface:
            x += 1
        texture = palette.textures[surface]
        if texture.texels:
            apply_texture(
                canvas.colours + first, canvas.places + start + first, x - first,
                texture.texels, texture.width, texture.height,
            )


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


cdef inline void apply_texture(
    Words colours, Words places, int count, Words texture, uint32_t width, uint32_t height
) noexcept nogil:
    cdef int x
    cdef uint32_t u, v, left, right, upper, lower, texel
    for x in range(count):  # vectorized
        # In 256ths of a texel, from the centre of the texel before the first.
        u = ((places[x] & 0xFFFFU) * width >> 8) + 128
        v = ((places[x] >> 16) * height >> 8) + 128
        left, right = max(u >> 8, 1U) - 1, min(u >> 8, width - 1)
        upper, lower = (max(v >> 8, 1U) - 1) * width, min(v >> 8, height - 1) * width
        texel = between(
            between(texture[<int>(upper + left)], texture[<int>(upper + right)], u & 0xFFU),
            between(texture[<int>(lower + left)], texture[<int>(lower + right)], u & 0xFFU),
            v & 0xFFU,
        )
        colours[x] = (
            colours[x] & 0xFF000000U
            | product(colours[x] >> 16, texel >> 16) << 16
            | product(colours[x] >> 8, texel >> 8) << 8
            | product(colours[x], texel)
        )


cdef inline uint32_t between(uint32_t a, uint32_t b, uint32_t share) noexcept nogil:
    cdef uint32_t rest = 256U - share
    return (
        ((a & 0xFF00FFU) * rest + (b & 0xFF00FFU) * share) & 0xFF00FF00U
        | ((a & 0xFF00U) * rest + (b & 0xFF00U) * share) & 0xFF0000U
    ) >> 8


cdef inline uint32_t product(uint32_t a, uint32_t b) noexcept nogil:
    return ((a & 0xFFU) + 1U) * (b & 0xFFU) >> 8
