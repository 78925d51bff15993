# cython: boundscheck=False, wraparound=False, cdivision=True, auto_pickle=False
"""Draws a skinned mesh as an outlined, toon-shaded picture. docs/renderer.md has the design.

This file checks what comes in and owns the memory; the stages in rasterizer/ trust it.
"""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.math cimport ceil, cos, fabs, hypot, sin, sqrt
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

include "rasterizer/layout.pxi"
include "rasterizer/vertices.pxi"
include "rasterizer/triangles.pxi"
include "rasterizer/shading.pxi"
include "rasterizer/outlines.pxi"
include "rasterizer/downsampling.pxi"


cdef uint32_t* words(bytes content):
    """NULL if there are none."""
    return <uint32_t*>PyBytes_AsString(content) if len(content) else NULL


cdef class Material:
    cdef readonly bytes ramp, texture
    cdef readonly int width, height

    def __cinit__(self, bytes ramp not None, bytes texture not None=b"", int width=0, int height=0):
        if len(ramp) != 4 * LEVELS:
            raise ValueError(f"a ramp has {LEVELS} colours")
        if not (0 <= width <= MAX_SIDE and 0 <= height <= MAX_SIDE):
            raise ValueError(f"a texture's side is at most {MAX_SIDE}")
        if len(texture) != 4 * width * height:
            raise ValueError("the texture is not of the given size")
        self.ramp, self.texture, self.width, self.height = ramp, texture, width, height


cdef class Camera:
    cdef View view

    def __cinit__(
        self, *, int width, int height, float x, float y, float scale, float distance,
        float eye_level, float yaw, float pitch, float line, float silhouette,
    ):
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            raise ValueError(f"a frame's side is 1 to {MAX_SIDE}")
        if not (0 <= line <= silhouette <= MAX_LINE):
            raise ValueError(f"need 0 <= line <= silhouette <= {MAX_LINE}")
        if not (scale > 0 and distance >= 2):
            raise ValueError("need scale > 0 and distance >= 2")
        cdef float[7] numbers = [x, y, scale, distance, eye_level, yaw, pitch]
        check_numbers(numbers, 7, "the camera")
        self.view = View(
            width, height, x, y, scale, distance, eye_level, yaw, pitch, line, silhouette
        )


cdef class Records:
    """Someone else's buffer, held as an array of structs."""

    cdef Py_buffer held
    cdef int count

    def __cinit__(self, source, int record_size, int most, str name):
        PyObject_GetBuffer(source, &self.held, PyBUF_SIMPLE)
        if self.held.len % record_size or <size_t>self.held.buf % 4:
            raise ValueError(f"the {name} are cut short or not aligned")
        if not 0 < self.held.len // record_size <= most:
            raise ValueError(f"need 1 to {most} {name}")
        if not self.held.readonly:
            raise ValueError(f"the {name} must be read-only, as they are checked only once")
        self.count = self.held.len // record_size

    def __dealloc__(self):
        PyBuffer_Release(&self.held)


cdef class Scratch:
    """Working memory, kept between frames because fresh pages cost more than drawing on them."""

    cdef void* memory
    cdef size_t size

    cdef void* reserve(self, size_t size) except NULL:
        if size > self.size:
            free(self.memory)
            self.memory, self.size = malloc(size), size
            if not self.memory:
                self.size = 0
                raise MemoryError
        return self.memory

    def __dealloc__(self):
        free(self.memory)


cdef class Mesh:
    cdef Records vertices, triangles, bones, surfaces
    cdef Scratch matrices, points, palette, taps, planes

    def __cinit__(self, vertices, triangles, bones, surfaces):
        self.vertices = Records(vertices, sizeof(Vertex), MAX_ELEMENTS, "vertices")
        self.triangles = Records(triangles, sizeof(Triangle), MAX_ELEMENTS, "triangles")
        self.bones = Records(bones, sizeof(Bone), MAX_BONES, "bones")
        self.surfaces = Records(surfaces, sizeof(Surface), MAX_SURFACES, "surfaces")
        self.matrices, self.points, self.palette = Scratch(), Scratch(), Scratch()
        self.taps, self.planes = Scratch(), Scratch()
        check_bones(<Bone*>self.bones.held.buf, self.bones.count)
        check_vertices(<Vertex*>self.vertices.held.buf, self.vertices.count, self.bones.count)
        check_triangles(
            <Triangle*>self.triangles.held.buf, self.triangles.count, self.vertices.count
        )
        check_surfaces(<Surface*>self.surfaces.held.buf, self.surfaces.count, self.triangles.count)

    def draw(self, bytes motions not None, Camera camera not None, tuple materials not None,
             uint32_t ink):
        cdef View* view = &camera.view
        cdef Point* points = self.project(motions, view)
        cdef Palette* palette = self.mix(materials)
        cdef Canvas canvas = self.spread(points, view)
        cdef Tap* taps = <Tap*>self.taps.reserve(sizeof(Tap) * canvas.margin ** 2 * 4)
        cdef int tap_count = list_taps(taps, &canvas, view)
        cdef Surface* surfaces = <Surface*>self.surfaces.held.buf
        cdef Triangle* triangles = <Triangle*>self.triangles.held.buf
        cdef Span span
        cdef int index, y

        cdef Picture picture
        picture.width, picture.mask_stride = view.width, (view.width + 31) // 32 * 4
        pixels = zeros(4 * view.width * view.height, <uint8_t**>&picture.pixels)
        mask = zeros(picture.mask_stride * view.height, &picture.mask)
        owners = zeros(view.width * view.height, &picture.owners)
        picture.drawn = Box(view.width, view.height, 0, 0)

        for index in range(self.surfaces.count):
            fill_surface(
                &canvas, points, triangles, surfaces[index].triangles, index + 1,
                palette.textures[index + 1].texels != NULL,
            )
            triangles += surfaces[index].triangles
        for y in range(canvas.box.top, canvas.box.bottom, 2):
            survey(&canvas, y, &picture)
            shade(&canvas, y, palette)
        for y in range(canvas.box.top, canvas.box.bottom, 2):
            span = inkable(&canvas, y)
            outline(&canvas, y, span, taps, tap_count)
            downsample(&canvas, y, span, ink, &picture)
        cdef Box drawn = picture.drawn if picture.drawn.right else Box(0, 0, 0, 0)
        bounds = drawn.left, drawn.top, drawn.right - drawn.left, drawn.bottom - drawn.top
        return pixels, mask, owners, bounds

    cdef Point* project(self, bytes motions, View* view) except NULL:
        if len(motions) != sizeof(Motion) * self.bones.count:
            raise ValueError("need one motion for each bone")
        cdef char* given = motions
        check_numbers(<float*>given, len(motions) // sizeof(float), "a motion")
        cdef Matrix* matrices = <Matrix*>self.matrices.reserve(sizeof(Matrix) * self.bones.count)
        cdef Point* points = <Point*>self.points.reserve(sizeof(Point) * self.vertices.count)
        pose_bones(<Bone*>self.bones.held.buf, <Motion*>given, self.bones.count, view, matrices)
        project_vertices(
            <Vertex*>self.vertices.held.buf, self.vertices.count, matrices, view, points
        )
        return points

    cdef Palette* mix(self, tuple materials) except NULL:
        cdef Surface* surface = <Surface*>self.surfaces.held.buf
        cdef Palette* palette = <Palette*>self.palette.reserve(sizeof(Palette))
        cdef Material material
        cdef int index
        palette.ramps[0], palette.textures[0].texels = 0, NULL
        for index in range(1, self.surfaces.count + 1):
            if surface.material >= len(materials):
                raise ValueError("a surface's material is missing")
            material = <Material?>materials[surface.material]
            mix_ramp(&palette.ramps[index * LEVELS], words(material.ramp), surface.group)
            palette.textures[index] = Texture(
                words(material.texture), material.width, material.height
            )
            surface += 1
        return palette

    cdef Canvas spread(self, Point* points, View* view) except *:
        """A blank canvas just large enough for the figure."""
        cdef Canvas canvas
        cdef size_t size = measure_canvas(&canvas, points, self.vertices.count, view)
        clear_canvas(&canvas, <uint8_t*>self.planes.reserve(size))
        return canvas


cdef bytes zeros(Py_ssize_t size, uint8_t** content):
    cdef bytes made = PyBytes_FromStringAndSize(NULL, size)
    content[0] = <uint8_t*>memset(PyBytes_AsString(made), 0, size)
    return made


cdef check_numbers(const float* numbers, int count, str owner):
    cdef int index
    for index in range(count):
        if not fabs(numbers[index]) <= MAX_NUMBER:
            raise ValueError(f"{owner} holds a number that is NaN or beyond {MAX_NUMBER}")


cdef check_bones(const Bone* bones, int count):
    cdef int index
    for index in range(count):
        check_numbers(bones[index].pivot, 3, "a bone")
        if not -1 <= bones[index].parent < index:
            raise ValueError("a bone must come after its parent")


cdef check_vertices(const Vertex* vertices, int count, int bone_count):
    cdef int index, slot
    for index in range(count):
        check_numbers(<float*>&vertices[index], VERTEX_FLOATS, "a vertex")
        for slot in range(4):
            if vertices[index].bones[slot] >= bone_count:
                raise ValueError("a vertex names a missing bone")


cdef check_triangles(const Triangle* triangles, int count, uint32_t vertex_count):
    cdef int index
    for index in range(count):
        if max(triangles[index].a, triangles[index].b, triangles[index].c) >= vertex_count:
            raise ValueError("a triangle names a missing vertex")


cdef check_surfaces(const Surface* surfaces, int count, int triangle_count):
    cdef int64_t total = 0
    cdef int index
    for index in range(count):
        total += surfaces[index].triangles
        if surfaces[index].group > GROUP_BITS:
            raise ValueError(f"an outline group is at most {GROUP_BITS}")
    if total != triangle_count:
        raise ValueError("the surfaces must share out exactly the triangles given")
