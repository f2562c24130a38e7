// title = "Basic shape"
// code_title = "SDF shape"
// description = "A rectangle, circle, line, ring, polygon or star, with borders, shadow and glow."
// kind = "shape"
// family = "shapes"
// keywords = "rectangle square box polygon ring star line sdf"
// collection = "tutorials"
// order = 6
// uses = ["distance"]
// reach = { radius = 1, width = [0.5, 0], height = [0, 0.5], thickness = 0.5 }
// presets."White card" = { fill = "#ffffff", corner = 0.04, rotation = 0, shadow = 0.35, shadow_angle = 90, shadow_blur = 0.03 }
// presets."Pill button" = { width = 0.6, height = 0.16, corner = 0.08, rotation = 0, fill = "#3b82f6" }
// presets."Thin ring" = { shape = "ring", thickness = 0.02, fill = "#ffffff" }
//
// # Each shape is a signed distance to its outline, and taking a length from it rounds the
// # corners. The shape's host draws the fill, the borders, the shadow and the glow from that one
// # field.
//
// [params.shape]
// type = "choice"
// choices = ["circle", "rounded-rectangle", "line", "ring", "polygon", "star"]
// default = "rounded-rectangle"
// help = "The outline."
//
// [params.radius]
// type = "float"
// default = 0.3
// min = 0
// max = 1
// unit = "height"
// handle = "radius"
// when = { shape = ["circle", "ring", "polygon", "star"] }
// help = "The size of the shape."
//
// [params.width]
// type = "float"
// handle = "width"
// default = 0.8
// min = 0
// max = 4
// unit = "height"
// when = { shape = ["rounded-rectangle", "line"] }
// help = "The width of the rectangle, or the length of the line."
//
// [params.height]
// type = "float"
// handle = "height"
// default = 0.5
// min = 0
// max = 2
// unit = "height"
// when = { shape = ["rounded-rectangle"] }
// help = "The height of the rectangle."
//
// [params.corner]
// type = "float"
// default = 0.08
// min = 0
// max = 0.5
// unit = "height"
// when = { shape = ["rounded-rectangle", "polygon", "star"] }
// label = "Rounding"
// help = "The radius of the corners."
//
// [params.thickness]
// type = "float"
// default = 0.05
// min = 0
// max = 0.5
// unit = "height"
// when = { shape = ["line", "ring"] }
// help = "The thickness of the line or the ring."
//
// [params.sides]
// type = "int"
// default = 5
// min = 3
// max = 24
// when = { shape = ["polygon", "star"] }
// help = "How many sides or points."
//
// [params.inner_radius]
// type = "float"
// default = 0.5
// min = 0.05
// max = 1
// when = { shape = ["star"] }
// help = "The radius between the points, as a share of the outer."
//
// [params.rotation]
// animate = [0, 12, 0, -12, 0]
//
// [params.fill]
// default = "#7c5cff"

// A small, bare star is nearly all corners, and unless they are needles it is exact with fewer splits.
#define IS_SMALL_STAR (shape == STAR && border_width + border2_width == 0.0 && radius < 40.0 * pixel)
#define OWN_SPLITS (IS_SMALL_STAR ? (inner_radius < 0.3 ? 3 : 2) : 5)

float field(vec2 p) {
    if (shape == ROUNDED_RECTANGLE) return boxDistance(p, 0.5 * vec2(width, height), corner);
    if (shape == LINE) return length(vec2(max(abs(p.x) - 0.5 * width, 0.0), p.y)) - 0.5 * thickness;
    if (shape == CIRCLE) return circleDistance(p, radius);
    if (shape == RING) return abs(circleDistance(p, radius)) - 0.5 * thickness;
    float rounding = min(corner, radius), core = radius - rounding;
    float count = float(sides), inner = shape == STAR ? inner_radius : cos(PI / count);
    return ss_armDistance(ss_foldFewArms(p, count), core, count, inner) - rounding;
}
