// title = "Bordered shape"
// code_title = "Distance-field shape"
// description = "A star, a heart or another simple shape, with an even border."
// kind = "shape"
// family = "shapes"
// keywords = "star heart hexagon distance field sdf outline"
// collection = "chapter"
// order = 7
// uses = ["distance"]
// reach = { radius = 1.3 }
// presets."Gold star" = { fill = "#ffc400", border_color = "#fff3c4" }
// presets."Hollow heart" = { shape = "heart", fill = "#00000000", border_color = "#ff3d8b" }
//
// # The field is each pixel's signed distance to the outline. The fill is where it is below
// # zero, and the border is where it is near zero.
//
// [params.shape]
// type = "choice"
// choices = ["@outlines"]
// default = "star"
// help = "The outline."
//
// [params.radius]
// type = "float"
// default = 0.3
// min = 0
// max = 1
// unit = "height"
// handle = "radius"
// help = "The size of the shape."
//
// [params.rotation]
// animate = [0, 18, 0, -18, 0]
//
// [params.fill]
// default = "#3b82f6"
//
// [params.border_width]
// default = 0.02
//
// [params.border_color]
// default = "#ffffff"

float field(vec2 p) { return outlineDistance(shape, p, radius); }
