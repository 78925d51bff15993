# Inks the samples that have another outline group, or a much nearer surface, close by.
# Each such neighbour adds a little ink, which smooths the stairs of the sample grid.

cdef enum:
    DEPTH_STEP = 14  # in 128ths of the figure's height
    STROKE = 2 * BLOCK  # samples that are inked together

# A neighbour and the one opposite, with the ink that each gives. One with none ends a ring.
ctypedef struct Tap:
    int32_t offset
    uint8_t ink

# A line lies half on each side of a border; the silhouette is made up on the outside.
ctypedef struct Nib:
    Tap* inside
    Tap* outside


cdef Nib cut_nib(Tap* taps, const Canvas* canvas, const View* view) noexcept nogil:
    cdef Nib nib = Nib(taps, taps + list_taps(taps, canvas, view.line))
    list_taps(nib.outside, canvas, 2 * view.silhouette - view.line)
    return nib


cdef int list_taps(Tap* taps, const Canvas* canvas, float radius) noexcept nogil:
    cdef int count = 0, x, y
    cdef uint8_t ink
    for y in range(canvas.margin):
        for x in range(1 - canvas.margin if y else 1, canvas.margin):
            ink = ring(sqrt(x * x + y * y), radius)
            if ink:
                taps[count] = Tap(y * canvas.stride + x, ink)
                count += 1
    taps[count] = Tap(0, 0)
    return count + 1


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


cdef stage outline(const Canvas* canvas, int y, Span span, Nib nib) noexcept nogil:
    cdef int count = whole_blocks(span.right - span.left), reach = (canvas.margin - 1) // 3
    cdef int row, stroke
    cdef Py_ssize_t at
    cdef uint8_t* ink
    for row in range(2):
        at = sample_at(canvas, canvas.box.left + span.left, y + row)
        ink = canvas.ink + row * canvas.stride
        ink_steps(ink, canvas.nearness + at, count, reach, reach * canvas.stride)
        for stroke in range((count + STROKE - 1) // STROKE):
            ink_borders(ink + stroke * STROKE, canvas.groups + at + stroke * STROKE, nib)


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


cdef inline void ink_borders(Bytes ink, Bytes groups, Nib nib) noexcept nogil:
    """Of one stroke. Most lie wholly inside the figure or outside it, and need only one ring."""
    cdef uint8_t[STROKE] inside, outside
    cdef uint8_t some = 0, blank = 0, total
    cdef int x
    for x in range(STROKE):  # vectorized
        some |= groups[x]
        blank |= not groups[x]
    count_borders(inside, groups, nib.inside, some)
    count_borders(outside, groups, nib.outside, blank)
    for x in range(STROKE):  # vectorized
        total = ink[x] + (inside[x] if groups[x] else outside[x])
        ink[x] = min(total, <uint8_t>FULL_INK)


cdef inline void count_borders(Bytes ink, Bytes groups, const Tap* tap, bint wanted) noexcept nogil:
    """Were the taps counted, gcc would fuse their loops into a scalar one."""
    cdef int x
    cdef uint8_t total, weight, ahead, behind
    memset(ink, 0, STROKE)
    while wanted and tap.ink:
        weight = tap.ink
        for x in range(STROKE):  # vectorized
            ahead = -<uint8_t>((groups + tap.offset)[x] != groups[x])
            behind = -<uint8_t>((groups - tap.offset)[x] != groups[x])
            total = ink[x] + (ahead & weight) + (behind & weight)
            ink[x] = min(total, <uint8_t>FULL_INK)
        tap += 1
