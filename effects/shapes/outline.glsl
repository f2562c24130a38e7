// title = "Outline"
// description = "An SVG or a word as a shape, with a stroke that can draw itself on."
// kind = "shape"
// family = "shapes"
// keywords = "svg logo icon path vector glyph word trim write line"
// order = 1
// steady = true
// poster = 0.5
// uses = ["outline", "combining", "lettering"]
// reach = { stroke_width = 0.5 }
// presets."Line drawing" = { filled = 0, stroke_width = 0.012, stroke_color = "#ffffff" }
// presets."Neon sign" = { text = "Open", size = 0.42, filled = 0, stroke_width = 0.009, stroke_color = "#ffe3f0", glow = 0.9, glow_color = "#ff3d8b", glow_radius = 0.09 }
// presets."Die-cut sticker" = { text = "Hello!", size = 0.34, fill = "#ff5a5f", stroke_width = 0, border_width = 0.04, border_offset = 0.02, border_color = "#ffffff", shadow = 0.4, shadow_angle = 90 }
//
// # The studio makes two tables of distances: `body` to what is filled, and `pen` to the lines that
// # have been drawn so far. The shape is their union.
//
// [params.file]
// type = "image"
// prepare = "outline"
// label = "SVG"
// when = { text = false }
// help = "A logo or an icon. Without one it is the studio's mark."
//
// [params.radius]
// type = "float"
// default = 0.3
// min = 0
// max = 4
// slider = [0, 1]
// unit = "height"
// handle = "radius"
// when = { text = false }
// help = "Half of the drawing's longer side."
//
// [params.own_colors]
// type = "bool"
// default = true
// label = "Own colours"
// when = { file = true, text = false }
// help = "A drawing of several colours keeps them, and the fill tints them."
//
// [params.text]
// default = ""
// label = "Or words"
// help = "Words to use in the place of a drawing."
//
// [params.size]
// default = 0.3
// when = { text = true }
//
// [params.font]
// when = { text = true }
//
// [params.face]
// when = { text = true, font = true }
//
// [params.font_weight]
// when = { text = true, font = true }
//
// [params.weight]
// when = { text = true, font = false }
//
// [params.align]
// when = { text = true }
//
// [params.fill]
//
// [params.filled]
// type = "float"
// default = 1
// min = 0
// max = 1
// animate = [0, 0, 0.2, 1, 1, 0.2, 0]
// easing = "linear"
// help = "How far the fill has flowed in from the outline. 0 leaves only the stroke."
//
// [params.stroke_width]
// type = "float"
// default = 0
// min = 0
// max = 0.2
// slider = [0, 0.05]
// unit = "height"
// optional = true
// animate = [0.012, 0.012]
// group = "Stroke"
// label = "Width"
// help = "The width of a round pen that follows every line. 0 leaves it out."
//
// [params.stroke_color]
// type = "color"
// default = "#7c5cff"
// group = "Stroke"
// label = "Colour"
// when = { stroke_width = true, stroke_as_fill = false }
// help = "The colour of the stroke."
//
// [params.stroke_as_fill]
// type = "bool"
// default = false
// group = "Stroke"
// label = "Like the fill"
// when = { stroke_width = true }
// help = "Paint the stroke with the fill, or with the drawing's own colours."
//
// [params.start]
// type = "float"
// default = 0
// min = 0
// max = 1
// group = "Stroke"
// help = "Where along the lines the stroke begins. The drawing's own strokes are trimmed too."
//
// [params.end]
// type = "float"
// default = 1
// min = 0
// max = 1
// animate = [0, 0.6, 1, 1, 1, 1, 0]
// easing = "linear"
// group = "Stroke"
// help = "Where it ends. Key this from 0 to 1 to draw it on."
//
// [params.offset]
// type = "float"
// default = 0
// min = -1000
// max = 1000
// slider = [0, 1]
// group = "Stroke"
// help = "How far both ends are moved along the lines. 1 is once round."
//
// [params.contours]
// type = "choice"
// choices = ["in-turn", "together"]
// default = "in-turn"
// group = "Stroke"
// help = "Draw one line after another, or all at once."
//
// [params.tracking]
// when = { text = true }
//
// [params.leading]
// when = { text = true }
//
// [params.width]
// when = { text = true }
//
// [params.unit]
// type = "float"
// default = 1
// min = 0
// max = 1000
// fixed = true
// help = "How long one unit of the tables is."
//
// [params.is_coloured]
// type = "bool"
// default = false
// fixed = true
// help = "There is a picture `colours`, of the drawing's own."
//
// [params.flood]
// type = "float"
// default = 0
// min = 0
// max = 1000000
// optional = true
// fixed = true
// help = "How far in from the outline the fill reaches. 0 is all the way."

float bodyDistance(vec2 p) {
    float d = ss_outlineDistance(ss_body, p / unit) * unit;
    return flood > 0.0 ? max(d, -d - flood) : d;
}

float strokeDistance(vec2 p) {
    if (stroke_width <= 0.0) return 1e9;
    return abs(ss_outlineDistance(ss_pen, p / unit)) * unit - 0.5 * stroke_width;
}

float field(vec2 p) { return min(bodyDistance(p), strokeDistance(p)); }

#define OWN_FILL
vec4 fillAt(vec2 p, float d) {
    vec4 color = is_coloured ? fill * textureLod(ss_colours, 0.5 + 0.5 * p / unit, 0.0) : fill;
    if (stroke_width <= 0.0 || stroke_as_fill) return color;
    // Of what the shape covers here, the stroke has one share and the body another.
    vec2 distances = vec2(strokeDistance(p), bodyDistance(p));
    distances -= max(min(distances.x, distances.y), 0.0);
    float stroked = ss_within(distances.x, softness), within = ss_within(distances.y, softness);
    return over(stroke_color * stroked, color * within) / mix(within, 1.0, stroked);
}
