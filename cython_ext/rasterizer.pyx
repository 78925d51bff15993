# cython: boundscheck=False, wraparound=False, cdivision=True, auto_pickle=False
"""Draws a skinned mesh as an outlined, toon-shaded picture. docs/renderer.md has the design.

This file owns the memory and takes a frame through the stages in rasterizer/.
"""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.math cimport M_PI, acos, ceil, cos, fabs, remainder, sin, sqrt, sqrtf
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

include "rasterizer/turns.pxi"
include "rasterizer/layout.pxi"
include "rasterizer/checks.pxi"
include "rasterizer/materials.pxi"
include "rasterizer/moves.pxi"
include "rasterizer/rig.pxi"
include "rasterizer/vertices.pxi"
include "rasterizer/triangles.pxi"
include "rasterizer/texels.pxi"
include "rasterizer/sheen.pxi"
include "rasterizer/alpha.pxi"
include "rasterizer/shading.pxi"
include "rasterizer/outlines.pxi"
include "rasterizer/downsampling.pxi"


cdef class Camera:
    cdef View view

    def __cinit__(
        self, *, int width, int height, float x, float y, float scale, float distance,
        float eye_level, float yaw, float pitch, float line, float silhouette, light,
    ):
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            raise ValueError(f"a frame's side is 1 to {MAX_SIDE}")
        if not (0 <= line <= silhouette <= MAX_LINE):
            raise ValueError(f"need 0 <= line <= silhouette <= {MAX_LINE}")
        if not (scale > 0 and distance >= 2):
            raise ValueError("need scale > 0 and distance >= 2")
        self.view = View(
            width, height, x, y, scale, distance, eye_level, yaw, pitch, line, silhouette,
            Vector(light[0], light[1], light[2]),
        )
        check_numbers(&self.view.x, 12, "the camera")


cdef class Scratch:
    """Working memory, kept between frames because fresh pages cost more than drawing on them."""

    cdef void* memory
    cdef size_t size

    cdef void* reserve(self, size_t size) except NULL:
        if size > self.size or not self.memory:
            free(self.memory)
            self.memory, self.size = malloc(size or 1), size
            if not self.memory:
                self.size = 0
                raise MemoryError
        return self.memory

    def __dealloc__(self):
        free(self.memory)


cdef class Morph:
    cdef Records records
    cdef uint32_t first, end

    def __cinit__(self, deltas, uint32_t vertex_count):
        self.records = Records(deltas, sizeof(Delta), 0, MAX_ELEMENTS, "deltas")
        cdef Delta* delta = <Delta*>self.records.held.buf
        cdef int _
        self.first = vertex_count
        for _ in range(self.records.count):
            check_numbers(&delta.offset, 6, "a morph")
            if delta.vertex >= vertex_count:
                raise ValueError("a morph names a missing vertex")
            self.first, self.end = min(self.first, delta.vertex), max(self.end, delta.vertex + 1)
            delta += 1


cdef class Mesh:
    cdef Records vertices, triangles, bones, surfaces
    cdef tuple morphs
    cdef bint shade_darkens
    cdef Scratch matrices, offsets, points, outward, palette, taps, planes

    def __cinit__(self, vertices, triangles, bones, surfaces, morphs=(), bint shade_darkens=True):
        self.vertices = Records(vertices, sizeof(Vertex), 1, MAX_ELEMENTS, "vertices")
        self.triangles = Records(triangles, sizeof(Triangle), 1, MAX_ELEMENTS, "triangles")
        self.bones = Records(bones, sizeof(Bone), 1, MAX_BONES, "bones")
        self.surfaces = Records(surfaces, sizeof(Surface), 1, MAX_SURFACES, "surfaces")
        self.morphs = tuple([Morph(deltas, self.vertices.count) for deltas in morphs])
        self.shade_darkens = shade_darkens
        self.matrices, self.offsets, self.points = Scratch(), Scratch(), Scratch()
        self.outward, self.palette = Scratch(), Scratch()
        self.taps, self.planes = Scratch(), Scratch()
        check_bones(self.bones)
        check_vertices(self.vertices, self.bones.count)
        check_indices(self.triangles, self.vertices.count, "a triangle names a missing vertex")
        check_surfaces(self.surfaces, self.triangles.count)

    def draw(self, bytes motions not None, Camera camera not None, tuple materials not None,
             uint32_t ink, bytes weights not None=b""):
        cdef View* view = &camera.view
        cdef Palette* palette = self.mix(materials)
        cdef bint normals = palette.swell > 0 or palette.shines
        cdef Point* points = self.project(motions, self.morph(weights), view, normals)
        cdef Canvas canvas
        cdef size_t size = measure_canvas(
            &canvas, points, self.vertices.count, view, palette.swell, palette.shines
        )
        clear_canvas(&canvas, <uint8_t*>self.planes.reserve(size))
        cdef Tap* taps = <Tap*>self.taps.reserve(sizeof(Tap) * canvas.margin ** 2 * 4)
        cdef Nib nib = cut_nib(taps, &canvas, view)
        cdef int y
        cdef Span span

        cdef Picture picture
        picture.width, picture.mask_stride = view.width, (view.width + 31) // 32 * 4
        pixels = zeros(4 * view.width * view.height, <uint8_t**>&picture.pixels)
        mask = zeros(picture.mask_stride * view.height, &picture.mask)
        owners = zeros(view.width * view.height, &picture.owners)
        picture.drawn = Box(view.width, view.height, 0, 0)

        self.fill(&canvas, palette, &picture, blending=False)
        if palette.blends:
            memcpy(canvas.depths, canvas.samples, <size_t>4 * canvas.stride * canvas.rows)
        for y in range(canvas.box.top, canvas.box.bottom, 2):
            survey(&canvas, y, &picture)
            shade(&canvas, y, palette)
        if palette.blends:
            self.fill(&canvas, palette, &picture, blending=True)
        for y in range(canvas.box.top, canvas.box.bottom, 2):
            span = inkable(&canvas, y)
            outline(&canvas, y, span, nib)
            downsample(&canvas, y, span, ink, &picture)
        cdef Box drawn = picture.drawn if picture.drawn.right else Box(0, 0, 0, 0)
        bounds = drawn.left, drawn.top, drawn.right - drawn.left, drawn.bottom - drawn.top
        return pixels, mask, owners, bounds

    cdef Palette* mix(self, tuple materials) except NULL:
        """The surfaces are numbered from 1, and their hulls after them while numbers last."""
        cdef Surface* surfaces = <Surface*>self.surfaces.held.buf
        cdef Palette* palette = <Palette*>self.palette.reserve(sizeof(Palette))
        cdef Material material
        cdef int index, count = self.surfaces.count
        memset(palette.styles, 0, sizeof(palette.styles))
        palette.ramps[0], palette.swell, palette.blends, palette.shines = 0, 0, False, False
        for index in range(count):
            if surfaces[index].material >= <size_t>len(materials):
                raise ValueError("a surface's material is missing")
            material = <Material?>materials[surfaces[index].material]
            add_style(palette, 1 + index, &material.style, surfaces[index].group)
            if material.hull is not None and 1 + count + index <= MAX_SURFACES:
                add_style(palette, 1 + count + index, &material.hull.style, surfaces[index].group)
        return palette

    cdef Morphing morph(self, bytes given) except *:
        cdef float* weights = <float*>checked_floats(given, 4 * len(self.morphs), "the weights")
        cdef Morphing morphing = Morphing(self.vertices.count, 0, NULL)
        cdef Morph morph
        cdef Py_ssize_t index
        for index, morph in enumerate(self.morphs):
            if weights[index]:
                morphing.first = min(morphing.first, morph.first)
                morphing.end = max(morphing.end, morph.end)
        if morphing.first >= morphing.end:
            return morphing
        cdef size_t size = sizeof(Offset) * (morphing.end - morphing.first)
        morphing.offsets = <Offset*>memset(self.offsets.reserve(size), 0, size)
        for index, morph in enumerate(self.morphs):
            if weights[index]:
                add_morph(
                    &morphing, <Delta*>morph.records.held.buf, morph.records.count, weights[index]
                )
        return morphing

    cdef Point* project(
        self, bytes motions, Morphing morphing, View* view, bint normals
    ) except NULL:
        cdef int count = self.vertices.count
        cdef Motion* given = checked_motions(motions, self.bones.count)
        cdef Matrix* matrices = <Matrix*>self.matrices.reserve(sizeof(Matrix) * self.bones.count)
        cdef Point* points = <Point*>self.points.reserve(sizeof(Point) * count)
        pose_bones(<Bone*>self.bones.held.buf, given, self.bones.count, view, matrices)
        project_vertices(
            <Vertex*>self.vertices.held.buf, count, matrices, morphing, view, self.shade_darkens,
            points, <Outward*>self.outward.reserve(sizeof(Outward) * count) if normals else NULL,
        )
        return points

    cdef void fill(
        self, Canvas* canvas, Palette* palette, Picture* picture, bint blending
    ) noexcept:
        cdef Surface* surfaces = <Surface*>self.surfaces.held.buf
        cdef Triangle* triangles = <Triangle*>self.triangles.held.buf
        cdef const Style* style
        cdef int index, number, count = self.surfaces.count
        for index in range(count):
            canvas.group, number = surfaces[index].group, 1 + index
            while number <= min(2 * count, MAX_SURFACES):  # the surface, then its hull
                style = palette.styles[number]
                if style and (style.alpha >= BLEND) == blending and shows(style):
                    fill_surface(
                        canvas, <Point*>self.points.memory, <Outward*>self.outward.memory,
                        triangles, surfaces[index].triangles, number, style, picture,
                    )
                number += count
            triangles += surfaces[index].triangles


cdef bytes zeros(Py_ssize_t size, uint8_t** content):
    cdef bytes made = PyBytes_FromStringAndSize(NULL, size)
    content[0] = <uint8_t*>memset(PyBytes_AsString(made), 0, size)
    return made
