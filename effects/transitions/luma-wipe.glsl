// title = "Luma wipe"
// description = "Any grey picture sets the order in which the pixels switch, the dark ones first."
// # Each pixel's level is replaced by its rank among all of them. So the same share of the frame
// # switches in every moment, however uneven the picture's own levels are.
// kind = "wipe"
// family = "wipes"
// keywords = "gradient map matte grey texture custom"
// order = 20
// duration = 1.0
// easing = "smoothstep"
// presets."Hard luma wipe" = { softness = 0 }
// presets."Glowing luma wipe" = { glow = 0.7, softness = 0.03 }
//
// [params.map]
// type = "image"
// prepare = "evened"
// label = "Picture"
// help = "The picture whose brightness gives the order. Without one it is a swirl."
//
// [params.softness]
// default = 0.15

#define SMOOTH_FIELD
float wipe(vec2 p) {
    if (has_map) return map(p / frame + 0.5).r;
    return 0.5 + 0.5 * sin(2.0 * angleOf(p) + 9.0 * length(p)) * smoothstep(0.0, 0.12, length(p));
}
