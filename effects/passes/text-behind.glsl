// description = "The shadow and the glow of some letters, without the letters."
// kind = "filter"
// uses = ["style"]
// passes.shade = { blur = { shadow_blur = 1 }, when = { shadow = true } }
// passes.halo = { shrink = 2, blur = { glow_radius = 0.28 }, when = { glow = true } }

// Both are blurs of the letters, since the distance to thin strokes is all creases.
vec4 apply(vec2 p) {
    float d = ss_blurredDistance(halo().a, 0.28 * glow_radius) + styleOutset();
    return behind(shade(p - shadowShift()).a, d);
}
