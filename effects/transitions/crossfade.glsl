// title = "Crossfade"
// description = "The plain mix of two pictures."
// kind = "transition"
// matte = true
// family = "dissolves"
// keywords = "dissolve fade mix blend"
// collection = "tutorials"
// order = 8
// opaque = []
//
// [params.blend_space]
// type = "choice"
// choices = ["@spaces"]
// default = "linear"
// help = "Mix in linear light, in sRGB values, or evenly to the eye in Oklab."

vec4 transition(vec2 p) { return mixIn(blend_space, from(), to(), progress); }
