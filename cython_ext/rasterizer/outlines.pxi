# Inks the samples that have another outline group, or a much nearer surface, close by.
# Each such neighbour adds a little ink, which smooths the stairs of the sample grid.

cdef enum:
    DEPTH_STEP = 14  # in 128ths of the figure's height

# A neighbour and the one opposite, with the ink that each gives to the figure and beside it.
ctypedef struct Tap:
    Py_ssize_t offset
    uint8_t inside, outside


cdef int list_taps(Tap* taps, const Canvas* canvas, const View* view) noexcept nogil:
    """A line lies half on each side of a border; the silhouette is made up on the outside."""
    cdef int count = 0, x, y
    cdef uint8_t inside, outside
    for y in range(canvas.margin):
        for x in range(1 - canvas.margin if y else 1, canvas.margin):
            inside = ring(hypot(x, y), view.line)
            outside = ring(hypot(x, y), 2 * view.silhouette - view.line)
            if inside or outside:
                taps[count] = Tap(y * canvas.stride + x, inside, outside)
                count += 1
    return count


cdef inline uint8_t ring(float distance, float radius) noexcept nogil:
    """A wide line needs only the rim of its disc, so its cost grows with width and not area."""
    if distance < radius - 1.2:
        return 0
    return <uint8_t>(clamp(radius + 1 - distance, 0, 1) * FULL_INK / 2)


cdef Span inkable(const Canvas* canvas, int y) noexcept nogil:
    """What an outline can reach of the two rows from `y`."""
    cdef int reach = canvas.margin & -2, width = canvas.box.right - canvas.box.left, row
    cdef Span found = Span(width, 0), covered
    for row in range(max(y - reach, canvas.box.top), min(y + reach + 2, canvas.box.bottom), 2):
        covered = span_at(canvas, row)[0]
        if covered.left < covered.right:
            found = Span(min(found.left, covered.left), max(found.right, covered.right))
    cdef int left = max(found.left - reach, 0) & -BLOCK
    return Span(left, min(max(whole_blocks(found.right + reach), left), width))


cdef stage outline(
    const Canvas* canvas, int y, Span span, const Tap* taps, int tap_count
) noexcept nogil:
    cdef int count = whole_blocks(span.right - span.left), reach = (canvas.margin - 1) // 3
    cdef int row, index
    cdef Py_ssize_t at
    cdef uint8_t* ink
    for row in range(2):
        at = sample_at(canvas, canvas.box.left + span.left, y + row)
        ink = canvas.ink + row * canvas.stride
        ink_steps(ink, canvas.nearness + at, count, reach, reach * canvas.stride)
        for index in range(tap_count):
            ink_borders(ink, canvas.groups + at, count, taps[index])


cdef inline void ink_steps(
    Bytes ink, Bytes nearness, int count, Py_ssize_t across, Py_ssize_t down
) noexcept nogil:
    cdef int x
    cdef uint8_t here, nearest, step
    for x in range(count):  # vectorized
        here = nearness[x]
        nearest = max(
            here, nearness[x - across], nearness[x + across], nearness[x - down], nearness[x + down]
        )
        step = nearest - here
        ink[x] = FULL_INK if step > DEPTH_STEP else 0


cdef inline void ink_borders(Bytes ink, Bytes groups, int count, Tap tap) noexcept nogil:
    cdef int x
    cdef uint8_t group, weight, total, inside = tap.inside, outside = tap.outside
    for x in range(count):  # vectorized
        group = groups[x]
        weight = inside if group else outside
        total = ink[x]
        total += weight if groups[x + tap.offset] != group else 0
        total += weight if groups[x - tap.offset] != group else 0
        ink[x] = min(total, <uint8_t>FULL_INK)
