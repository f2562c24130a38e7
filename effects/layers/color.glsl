// title = "Colour"
// description = "One flat colour."
// kind = "generator"
// opaque = ["color"]
//
// [params.color]
// type = "color"
// default = "#3b82f6"
// label = "Colour"
// help = "The colour."

vec4 generate(vec2 p) { return color; }
