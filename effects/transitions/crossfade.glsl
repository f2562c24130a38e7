// title = "Crossfade"
// description = "The plain mix of two pictures."
// kind = "transition"
// matte = true
// pointwise = true
// family = "dissolves"
// keywords = "dissolve fade mix blend"
// collection = "tutorials"
// order = 8
// opaque = []
// duration = 0.7
// easing = "smoothstep"
// presets."Even crossfade" = { blend_space = "oklab" }
// presets."Video crossfade" = { blend_space = "srgb" }
//
// # Both pictures are weighed by the progress and added. In linear light that is a double
// # exposure, in which the bright parts come first and leave last.
//
// [params.blend_space]
// type = "choice"
// choices = ["@spaces"]
// default = "linear"
// label = "Mix colours in"
// help = "Mix in linear light, in sRGB values, or evenly to the eye in Oklab."

vec4 transition(vec2 p) { return mixIn(blend_space, from(), to(), progress); }
