// description = "A profile from x = 0 to 1, for the curve editor to plot."
// kind = "generator"
//
// [params.kind]
// type = "choice"
// choices = ["@edges", "@pulses"]
// default = "smoothstep"
// help = "The function."
//
// [params.middle]
// type = "float"
// default = 0.5
// min = -10
// max = 10
// help = "Where it is centred."
//
// [params.width]
// type = "float"
// default = 1
// min = 0
// max = 10
// help = "How wide it is."
//
// [params.curve]
// type = "curve"
// default = [0, 0, 1, 1]
// help = "The drawn curve."

vec4 generate(vec2 p) { return vec4(shaped(kind, p.x / frame.x + 0.5 - middle, width, vec2(0.0))); }
