// title = "Reshape opacity"
// code_title = "Alpha filter"
// description = "Hardens, softens or outlines what is partly transparent."
// kind = "filter"
// family = "colour"
// keywords = "threshold opacity matte choke transparency"
// collection = "tutorials"
// order = 4
// sample = "blobs.png"
// uses = ["edge"]
// plot = { function = "function", width = "w", middle = "t" }
// reach = {}
// edges = "repeat"
// presets."Hard cutout" = { function = "step", t = 0.5 }
// presets."Rims only" = { function = "smooth", t = 0.5, w = 0.4 }
//
// # Each pixel's alpha goes through a shaping function, and its colour stays. A step cuts
// # blurred shapes into joined blobs, and a pulse leaves only their rims.
//
// [params.function]
// type = "choice"
// choices = ["@edges", "@pulses"]
// default = "smoothstep"
// label = "Shape"
// help = "The function that alpha goes through."
//
// [params.t]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// animate = [0.5, 0.8, 0.5, 0.2, 0.5]
// label = "Threshold"
// help = "The alpha at the middle of the function."
//
// [params.w]
// type = "float"
// default = 0.1
// min = 0
// max = 1
// label = "Softness"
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
