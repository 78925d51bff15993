# Limits, and the shape of the data that the stages pass to each other.

cdef extern from *:
    """
    /* A stage is compiled with its helpers inlined; on x86-64 twice, and picked at load time. */
    #if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
    #define STAGE __attribute__((flatten, target_clones("avx2", "default"))) void
    #else
    #define STAGE __attribute__((flatten)) void
    #endif
    """
    ctypedef void stage "STAGE"
    # Pointers that overlap no other, so that their loops vectorize without a check.
    ctypedef uint32_t* Words "uint32_t* __restrict"
    ctypedef uint8_t* Bytes "uint8_t* __restrict"

cdef enum:
    MAX_SIDE = 4096
    MAX_LINE = 32
    MAX_ELEMENTS = 2000000
    MAX_BONES = 65536
    MAX_SURFACES = 255
    MAX_STEPS = 60
    MAX_NUMBER = 1000000

    LEVELS = 256  # of light in a ramp
    LANES = 8  # Rows are filled in whole vectors, which spares them a scalar tail.
    BLOCK = 16  # The same for the stages that work on bytes.
    # Vertices snap to a 64th of a sample. Any coarser, and a brow sinks into the slope of its
    # forehead; any finer, and the edges of a triangle as large as the largest picture overflow.
    SUBSAMPLE_BITS = 6
    FULL_INK = 64  # Four samples of 255 times this still fit 16 bits.
    VERTEX_FLOATS = 13

    # Between shading and downsampling, a colour's top byte is these two.
    GROUP_BITS = 0x7F
    COVERED_BIT = 0x80

ctypedef struct Vertex:
    float position[3]
    float normal[3]
    float u, v
    float shade
    float weights[4]
    uint16_t bones[4]

ctypedef struct Triangle:
    uint32_t a, b, c

ctypedef struct Bone:
    int32_t parent
    Vector pivot

ctypedef struct Surface:
    uint32_t triangles, material, group

# What a morph adds to a vertex's position and normal.
ctypedef struct Offset:
    float by[6]

ctypedef struct Delta:
    uint32_t vertex
    Offset offset

# The sum of the morphs in play, for the vertices from `first` up to `end`.
ctypedef struct Morphing:
    uint32_t first, end
    Offset* offsets

cdef enum Alpha:
    OPAQUE, MASK, BLEND, BLEND_WITH_DEPTH

# How 16 bits of place become a share of a texture's side: see `unwrapped`.
ctypedef struct Wrap:
    int32_t zoom, before, last, mirrors

ctypedef struct Image:
    uint32_t* texels  # NULL for none
    uint32_t width, height

ctypedef struct Style:
    uint32_t* ramp
    Image lit, shaded, sheen, sheen_mask
    bint textured, two_toned, two_sided
    Alpha alpha
    uint32_t opacity, cutoff  # of 256
    Wrap wrap_u, wrap_v
    double scale_u, scale_v, offset_u, offset_v  # from a vertex's u and v to a word's range
    float swell  # how far a hull stands off its surface

ctypedef struct Motion:
    Turn turn
    Vector shift
    float scale[3]

ctypedef struct View:
    int width, height
    float x, y, scale, distance, eye_level, yaw, pitch, line, silhouette
    Vector light

# A vertex on the screen. Its values are scaled to where they sit in a 32-bit word.
ctypedef struct Point:
    int32_t x, y
    float nearness, light, u, v

# A Point's normal on the screen, and how far along it the Point goes for each unit of a hull.
ctypedef struct Outward:
    float x, y, facing, reach

ctypedef struct Box:
    int left, top, right, bottom

# The stretch of two rows that is worth working on, in samples from the canvas's left.
ctypedef struct Span:
    int left, right

# The samples, two by two to a pixel, of `box` and a blank margin around it.
ctypedef struct Canvas:
    Box box
    Box textured  # holds every sample that has a texture or a sheen
    int margin, stride, rows
    uint8_t group  # the outline group of the surface that is being blended
    uint32_t* samples  # nearness << 16 | surface << 8 | light, until shading makes them colours
    uint32_t* places  # v << 16 | u, where the surface has a texture
    uint32_t* sheens  # the same in its sheen; only if some surface has one
    uint32_t* depths  # the samples before shading, kept only for surfaces that blend
    uint8_t* groups
    uint8_t* nearness
    Span* spans  # what the triangles covered of each two rows
    uint32_t* colours  # one row
    uint32_t* texels  # two rows: lit and shaded
    uint8_t* ink  # two rows

ctypedef struct Picture:
    int width, mask_stride
    uint32_t* pixels
    uint8_t* mask
    uint8_t* owners
    Box drawn


cdef inline Box enclosing(Box a, Box b) noexcept nogil:
    return Box(
        min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom)
    )


cdef inline Span* span_at(const Canvas* canvas, int y) noexcept nogil:
    return &canvas.spans[(y - canvas.box.top) // 2]


cdef inline Py_ssize_t sample_at(const Canvas* canvas, int x, int y) noexcept nogil:
    return (
        <Py_ssize_t>(y - canvas.box.top + canvas.margin) * canvas.stride
        + x - canvas.box.left + canvas.margin
    )


cdef size_t measure_canvas(
    Canvas* canvas, const Point* points, int count, const View* view, float swell, bint shines
) noexcept nogil:
    """Fits the canvas to the points and their outline, and returns the bytes it needs."""
    cdef int left = points[0].x, right = left, top = points[0].y, bottom = top, index
    for index in range(count):
        left, right = min(left, points[index].x), max(right, points[index].x)
        top, bottom = min(top, points[index].y), max(bottom, points[index].y)
    canvas.margin = <int>ceil(2 * view.silhouette) + 1
    cdef int room = canvas.margin + <int>min(ceil(2 * swell * view.scale), MAX_SIDE)
    canvas.box = Box(
        whole_pixel(left, -room, view.width),
        whole_pixel(top, -room, view.height),
        whole_pixel(right, room + 2, view.width),
        whole_pixel(bottom, room + 2, view.height),
    )
    canvas.stride = whole_blocks(canvas.box.right - canvas.box.left)
    canvas.stride += whole_blocks(2 * canvas.margin + LANES)
    canvas.rows = canvas.box.bottom - canvas.box.top + 2 * canvas.margin
    cdef size_t sample_bytes = 18 if shines else 14
    return sample_bytes * canvas.stride * (canvas.rows + 1) + sizeof(Span) * canvas.rows


cdef inline int whole_blocks(int samples) noexcept nogil:
    return (samples + BLOCK - 1) & -BLOCK


cdef inline int whole_lanes(int samples) noexcept nogil:
    return (samples + LANES - 1) & -LANES


cdef inline int whole_pixel(int subsample, int step, int pixels) noexcept nogil:
    return 2 * min(max(((subsample >> SUBSAMPLE_BITS) + step) >> 1, 0), pixels)


cdef void clear_canvas(Canvas* canvas, uint8_t* memory) noexcept nogil:
    cdef size_t area = <size_t>canvas.stride * canvas.rows
    canvas.textured = Box(canvas.box.right, canvas.box.bottom, 0, 0)
    canvas.samples = <uint32_t*>memory
    canvas.groups = <uint8_t*>(canvas.samples + area)
    canvas.nearness = canvas.groups + area
    canvas.places = <uint32_t*>(canvas.nearness + area)
    canvas.spans = <Span*>(canvas.places + area)
    canvas.colours = <uint32_t*>(canvas.spans + canvas.rows)
    canvas.texels = canvas.colours + canvas.stride
    canvas.depths = canvas.texels + 2 * canvas.stride
    canvas.ink = <uint8_t*>(canvas.depths + area)
    canvas.sheens = <uint32_t*>(canvas.ink + 2 * canvas.stride)
    memset(memory, 0, 6 * area)
