// title = "Aspect"
// description = "A circle in a view that is not square."
// kind = "generator"
// uses = ["distance"]
//
// [params.corrected]
// type = "bool"
// default = true
// help = "Divide both axes by the height, rather than each by its own size."
//
// [params.width]
// type = "float"
// default = 0.75
// min = 0.1
// max = 2
// unit = "height"
// help = "The width of the view."
//
// [params.height]
// type = "float"
// default = 0.42
// min = 0.1
// max = 1
// unit = "height"
// help = "Its height."
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "Where the panel stands."

vec4 generate(vec2 p) {
    vec2 view = vec2(width, height), q = (p - center) / (corrected ? view.yy : view);
    vec3 color = mix(vec3(0.018, 0.022, 0.034), vec3(0.9), inside(length(q) - 0.36));
    return vec4(color, 1.0) * inside(boxDistance(p - center, 0.5 * view, 0.015));
}
