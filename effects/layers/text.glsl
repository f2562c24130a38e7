// title = "Text"
// description = "Text, in any typeface."
// kind = "generator"
// uses = ["lettering", "style"]
// reach = { glow_radius = 1.2 }
//
// [params.text]
//
// [params.size]
//
// [params.color]
// type = "color"
// default = "#ffffff"
// label = "Colour"
// help = "The colour of the letters."
//
// [params.font]
//
// [params.face]
//
// [params.font_weight]
//
// [params.weight]
//
// [params.align]
//
// [params.anchor]
// type = "point"
// default = [0.5, 0.5]
// label = "Place"
// help = "Where the text stands."
//
// [params.tracking]
//
// [params.width]
//
// [params.box]
// type = "bool"
// default = false
// group = "Box"
// label = "Show"
// help = "Draw a box behind the text, which grows with it."
//
// [params.box_color]
// type = "color"
// default = "#14161fe6"
// group = "Box"
// label = "Colour"
// when = { box = true }
// help = "The colour of the box."
//
// [params.box_across]
// type = "float"
// default = 0.5
// min = 0
// max = 20
// unit = "percent"
// slider = [0, 2]
// group = "Box"
// label = "Side room"
// when = { box = true }
// help = "The room at the left and the right, as a share of the size of the letters."
//
// [params.box_down]
// type = "float"
// default = 0.2
// min = 0
// max = 20
// unit = "percent"
// slider = [0, 2]
// group = "Box"
// label = "Top room"
// when = { box = true }
// help = "The room above and below, as a share of the size of the letters."
//
// [params.box_corner]
// type = "float"
// default = 0.25
// min = 0
// max = 20
// unit = "percent"
// slider = [0, 2]
// group = "Box"
// label = "Rounding"
// when = { box = true }
// help = "The radius of its corners, as a share of the size of the letters."
//
// [params.border_width]
// slider = [0, 0.03]
//
// [params.border_offset]
// default = 0.003
// slider = [-0.03, 0.03]
//
// [params.border_color]
// default = "#7c5cff"
//
// [params.border2_width]
// slider = [0, 0.03]
//
// [params.border2_offset]
// default = 0.009
// slider = [-0.03, 0.03]
//
// [params.shadow_distance]
// default = 0.008
//
// [params.shadow_blur]
// default = 0.006
//
// [params.glow_radius]
// default = 0.1

// The picture `glyphs` is the exact coverage of the letters, and `borders` has the shares of their
// borders, which are contours of the distance to their outline. The shadow and the glow are drawn
// apart, by text-behind.glsl, and may be given as `under`.
vec4 generate(vec2 p) {
#ifdef HAS_glyphs
    float filled = glyphs().r;
#else
    float filled = borders().b;  // in the place of a second border, which saves a read
#endif
#ifdef HAS_borders
    // A contour inside the outline covers no more than the letters do, and one outside no less.
    vec4 shares = borders(), limits = vec4(ss_border(), ss_border2());
    shares = mix(shares, min(shares, filled), lessThanEqual(limits, vec4(1e-7)));
    shares = mix(shares, max(shares, filled), greaterThanEqual(limits, vec4(-1e-7)));
    shares *= vec4(vec2(border_width > 0.0), vec2(border2_width > 0.0));
    vec4 letters = ss_underBorders(color, filled, shares);
#else
    vec4 letters = color * filled;
#endif
#ifdef HAS_emoji
    letters = over(emoji() * color.a, letters);
#endif
#ifdef HAS_under
    letters = over(letters, under());
#endif
    return letters;
}
