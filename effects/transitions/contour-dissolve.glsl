// title = "Contour dissolve"
// description = "A level rises through a contour map: a picture, or noise."
// kind = "wipe"
// family = "dissolves"
// keywords = "organic map terrain"
// collection = "tutorials"
// order = 5
// uses = ["noise"]
// duration = 1.4
// easing = "ease-in-out-sine"
// presets."Cloud dissolve" = { softness = 0.5, edge_width = 0, glow = 0 }
// presets."Frost" = { scale = 5, roughness = 1, edge_color = "#eaf8ff", glow_color = "#4db2ff" }
//
// # The brightness of a picture, or of noise, is the height of a landscape. A level rises
// # through it, and what is under water has switched.
//
// [params.map]
// type = "image"
// label = "Picture"
// help = "The picture whose dark parts switch first. Without one, noise serves."
//
// [params.channel]
// type = "choice"
// choices = ["luminance", "alpha"]
// default = "luminance"
// when = { map = true }
// label = "Follow its"
// help = "Whether the picture's brightness or its opacity sets the order."
//
// [params.scale]
// type = "float"
// default = 1.5
// min = 0.5
// max = 30
// when = { map = false }
// label = "Patches"
// help = "How many patches fit in the frame's height."
//
// [params.roughness]
// type = "float"
// default = 0.55
// min = 0
// max = 1
// when = { map = false }
// help = "How much fine detail they have."
//
// [params.seed]
// type = "int"
// default = 1
// min = 0
// max = 9999
// when = { map = false }
// help = "Another number gives another pattern."
//
// [params.invert]
// type = "bool"
// default = false
// help = "Switch the light parts first."
//
// [params.reverse]
// fixed = true
//
// [params.softness]
// default = 0.015
//
// [params.edge_width]
// default = 0.025
//
// [params.edge_color]
// default = "#ffd9a0"
//
// [params.glow]
// default = 0.5
//
// [params.glow_color]
// default = "#ff6a1f"

#define SMOOTH_FIELD
float wipe(vec2 p) {
    float height = channel == ALPHA ? map().a : luma(over(map(), vec4(0.0, 0.0, 0.0, 1.0)));
    if (!has_map) height = clouds(p * scale, roughness, seed);
    return invert ? 1.0 - height : height;
}
