# From two rows of samples to a row of the picture, of its mask and of its owners.

cdef stage survey(const Canvas* canvas, int y, Picture* picture) noexcept nogil:
    """Notes the surface at each pixel, and so the span that is covered."""
    cdef uint32_t* upper = canvas.samples + sample_at(canvas, canvas.box.left, y)
    cdef uint8_t* owners = picture.owners + y // 2 * picture.width + canvas.box.left // 2
    cdef int left = 0, right = (canvas.box.right - canvas.box.left) // 2
    nearest_surfaces(owners, upper, upper + canvas.stride, right)
    while left < right and not owners[right - 1]:
        right -= 1
    while left < right and not owners[left]:
        left += 1
    span_at(canvas, y)[0] = Span(2 * left, 2 * right)


cdef inline void nearest_surfaces(Bytes owners, Words upper, Words lower, int count) noexcept nogil:
    cdef Py_ssize_t x
    for x in range(count):  # vectorized
        owners[x] = max(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]) >> 8


cdef stage downsample(
    const Canvas* canvas, int y, Span span, uint32_t ink, Picture* picture
) noexcept nogil:
    cdef int left = (canvas.box.left + span.left) // 2, right = (canvas.box.left + span.right) // 2
    cdef int row = y // 2
    cdef uint32_t* pixels = picture.pixels + row * picture.width
    average(
        pixels + left, canvas.samples + sample_at(canvas, 2 * left, y), canvas.ink,
        canvas.stride, right - left, ink | 0xFF000000U,
    )
    while left < right and not pixels[left]:
        left += 1
    while left < right and not pixels[right - 1]:
        right -= 1
    if left < right:
        cut_mask(picture.mask + row * picture.mask_stride, pixels, left, right)
        picture.drawn = enclosing(picture.drawn, Box(left, row, right, row + 1))


cdef inline void average(
    Words pixels, Words colours, Bytes inked, Py_ssize_t stride, int count, uint32_t ink
) noexcept nogil:
    """Two channels share a word, each with 16 bits to add up in."""
    cdef Py_ssize_t x, at
    cdef uint32_t clear, total, even, odd
    cdef int corner
    for x in range(count):  # vectorized
        total, even, odd = 4 * FULL_INK, 0x800080U, 0x800080U
        for corner in range(4):
            at = 2 * x + (corner & 1) + (corner >> 1) * stride
            clear = <uint8_t>(FULL_INK - inked[at])
            total -= clear
            even += (colours[at] & 0xFF00FFU) * clear
            odd += (colours[at] >> 8 & 0xFF00FFU) * clear
        even += (ink & 0xFF00FFU) * total
        odd += (ink >> 8 & 0xFF00FFU) * total
        pixels[x] = even >> 8 & 0xFF00FFU | odd & 0xFF00FF00U


cdef inline void cut_mask(Bytes mask, Words pixels, int left, int right) noexcept nogil:
    cdef uint32_t* words = <uint32_t*>mask
    cdef uint32_t word, x
    cdef int first
    for first in range(left & -32, right, 32):
        word = 0
        for x in range(<uint32_t>min(32, right - first)):
            word |= pixels[first + <int>x] >> 31 << x
        words[first // 32] = word
