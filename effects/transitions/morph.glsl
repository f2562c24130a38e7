// title = "Morph"
// description = "The shape below flows into this one, colours and style too. Pictures crossfade."
// kind = "transition"
// family = "dissolves"
// keywords = "shape blend tween logo word text svg"
// sample = "shapes"
// matte = true
// opaque = []
// duration = 1
// easing = "smoothstep"
//
// # Between shapes, studio/scene/shapes/morphing.py moves the outline, and this only mixes
// # whatever else differs between the two layers.

vec4 transition(vec2 p) { return mix(from(), to(), progress); }
