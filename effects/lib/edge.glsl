// description = "The parameters of an edge's profile."
//
// [params.profile]
// type = "choice"
// choices = ["@edges"]
// default = "smoothstep"
// group = "Edge"
// help = "How the edge rises across its width."
//
// [params.curve]
// type = "curve"
// default = [0, 0, 0.3, 0.7, 0.7, 0.3, 1, 1]
// group = "Edge"
// when = { profile = ["curve"] }
// help = "The drawn profile. Shape it in the curve editor."
//
// [params.antialias]
// type = "choice"
// label = "Anti-aliasing"
// choices = ["@antialiasing"]
// default = "exact"
// group = "Edge"
// help = "Exact covers each pixel by its true area. Smoothstep is the textbook way."
//
// [params.dither]
// type = "bool"
// default = true
// group = "Edge"
// help = "Hide the bands of slow gradients with noise of under half a level."
