// title = "Alpha filter"
// description = "Remaps alpha through a shaping function, a pulse or a drawn curve."
// kind = "filter"
// family = "colour"
// keywords = "threshold opacity matte choke"
// collection = "tutorials"
// order = 4
// sample = "blobs.png"
// uses = ["edge"]
// plot = { function = "function", width = "w", middle = "t" }
// reach = {}
// edges = "repeat"
//
// [params.function]
// type = "choice"
// choices = ["@edges", "@pulses"]
// default = "smoothstep"
// help = "The function that alpha goes through."
//
// [params.t]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// animate = [0.5, 0.8, 0.5, 0.2, 0.5]
// help = "The alpha at the middle of the function."
//
// [params.w]
// type = "float"
// default = 0.1
// min = 0
// max = 1
// help = "The width of the function."
//
// [params.profile]
// fixed = true
//
// [params.curve]
// group = ""
// when = { function = ["curve"] }

vec4 apply(vec2 p) {
    vec4 color = source();
    float alpha = shaped(function, color.a - t, w, slopeOf(color.a));
    // A pixel with no alpha has no colour to show.
    return color.a > 0.0 ? vec4(straight(color), 1.0) * alpha : color;
}
