# What a surface is painted with.

ALPHAS = ("opaque", "mask", "blend", "blend with depth")
WRAPS = ("repeat", "clamp", "mirror")


cdef class Texture:
    cdef Records records
    cdef Image image
    cdef Wrap wrap_u, wrap_v
    cdef readonly object texels
    cdef readonly int width, height

    def __cinit__(self, texels, int width, int height, wrap_u="repeat", wrap_v="repeat"):
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            raise ValueError(f"a texture's side is 1 to {MAX_SIDE}")
        self.records = Records(texels, 4, width * height, width * height, "texels")
        self.image = Image(<uint32_t*>self.records.held.buf, width, height)
        self.texels, self.width, self.height = texels, width, height
        self.wrap_u, self.wrap_v = wrap_named(wrap_u), wrap_named(wrap_v)


cdef Wrap wrap_named(name) except *:
    cdef Wrap[3] wraps = [
        Wrap(zoom=1, before=0, last=0xFFFF, mirrors=0),
        Wrap(zoom=8, before=0x38000, last=0xFFFF, mirrors=0),
        Wrap(zoom=2, before=0, last=0x1FFFF, mirrors=1),
    ]
    return wraps[<int>WRAPS.index(name)]


cdef class Material:
    cdef Style style
    cdef readonly bytes ramp
    cdef readonly Texture texture, shade_texture, sheen, sheen_mask
    cdef readonly Material hull

    def __cinit__(
        self, bytes ramp not None, Texture texture=None, Texture shade_texture=None, *,
        bint two_toned=False, alpha="opaque", float opacity=1, float cutoff=0.5,
        bint two_sided=False, uv=(1, 1, 0, 0), float swell=0, Material hull=None,
        Texture sheen=None, Texture sheen_mask=None,
    ):
        if len(ramp) != 4 * LEVELS:
            raise ValueError(f"a ramp has {LEVELS} colours")
        cdef float[4] mapping
        mapping[0], mapping[1], mapping[2], mapping[3] = uv
        check_numbers(mapping, 4, "a material")
        if not (0 <= opacity <= 1 and 0 <= cutoff <= MAX_NUMBER and 0 <= swell <= 1):
            raise ValueError("opacity and swell are from 0 to 1, and a cutoff is not negative")
        if swell and hull or hull and not hull.style.swell:
            raise ValueError("a hull must swell, and has no hull of its own")
        self.ramp, self.texture, self.shade_texture, self.hull = ramp, texture, shade_texture, hull
        self.sheen, self.sheen_mask = sheen, sheen_mask
        cdef Style* style = &self.style
        style.ramp = <uint32_t*><char*>ramp
        style.alpha = <Alpha><int>ALPHAS.index(alpha)
        style.opacity, style.cutoff = <int>(opacity * 256 + 0.5), <int>ceil(cutoff * 256)
        style.two_sided, style.swell = two_sided, swell
        if texture:
            style.lit = texture.image
        if two_toned and shade_texture:
            style.shaded = shade_texture.image
            texture = texture or shade_texture
        if sheen:
            style.sheen = sheen.image
        if sheen and sheen_mask:
            style.sheen_mask = sheen_mask.image
            texture = texture or sheen_mask
        if texture:
            style.textured, style.two_toned = True, two_toned
            style.wrap_u, style.wrap_v = texture.wrap_u, texture.wrap_v
            style.scale_u = spanning(mapping[0], style.wrap_u)
            style.scale_v = spanning(mapping[1], style.wrap_v)
            style.offset_u = spanning(mapping[2] + style.wrap_u.before / 65536.0, style.wrap_u)
            style.offset_v = spanning(mapping[3] + style.wrap_v.before / 65536.0, style.wrap_v)


cdef inline double spanning(double sides, Wrap wrap) noexcept:
    """So many sides of a texture, in the range of a word. Once round the word, it repeats."""
    return sides * 2.0 ** 32 / wrap.zoom


cdef inline bint shows(const Style* style) noexcept:
    if style.alpha == MASK:
        return style.opacity >= style.cutoff
    return style.alpha == OPAQUE or style.opacity
