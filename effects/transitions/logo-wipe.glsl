// title = "Logo wipe"
// description = "Your logo grows from a point, with the new picture inside it, until it fills the frame."
// # It pops up to a size that can be read, and then the camera dives at the point that is deepest
// # inside it. Its edge is the contour of its alpha, cut afresh at each size, so it never blurs.
// kind = "transition"
// family = "wipes"
// keywords = "brand mask svg shape stinger iris obs"
// order = 0
// duration = 1.4
// easing = "linear"
// uses = ["distance"]
// opaque = []
// overlay = ["color", "backdrop", "accent"]
// presets."Turning logo" = { turn = 90 }
// presets."Plain logo" = { tint = 0 }
// presets."Branded logo" = { backdrop = "#2a1a8f", accent = "#ff5c7a", tint = 0.8 }
//
// [params.logo]
// type = "image"
// prepare = "logo"
// help = "An SVG, or a picture with transparency. Without one it is a star."
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "Where it starts."
//
// [params.turn]
// type = "float"
// default = 0
// min = -360
// max = 360
// unit = "degrees"
// help = "How far it turns as it grows, clockwise."
//
// [params.color]
// type = "color"
// default = "#ffffff"
// label = "Colour"
// help = "The colour that it starts as."
//
// [params.tint]
// type = "float"
// default = 0.7
// min = 0
// max = 0.9
// help = "The share of the time over which that colour gives way to the new picture."
//
// [params.backdrop]
// type = "color"
// default = "#00000000"
// help = "A disc of this colour opens behind the logo, and hides the old picture."
//
// [params.accent]
// type = "color"
// default = "#00000000"
// help = "A disc of this colour opens first, ahead of the backdrop."

// The point that is deepest inside the logo, and how deep. Both are in sides of the logo's square.
vec3 heart() {
    if (!has_logo) return vec3(0.0, 0.0, 0.24);
    return vec3(logo(vec2(0.1, 0.5)).b - 0.5, logo(vec2(0.5)).b - 0.5, 0.5 * logo(vec2(0.9, 0.5)).b);
}

float coverage(vec2 q, float side) {
    if (!has_logo) return inside((starDistance(q, 0.44, 5.0, 0.47) - 0.04) * side);
    vec2 table = logo(q + 0.5).rg;
    // Small, it has too much detail for one read, and its coarse distance takes over.
    float fine = inside(0.5 - table.r), coarse = pixelArea((0.5 - table.g) * 0.25 * side, vec2(pixel, 0.0));
    return mix(coarse, fine, smoothstep(300.0, 700.0, side / pixel)) * step(max(abs(q.x), abs(q.y)), 0.5);
}

// A disc that opens from a point between two moments, until it fills the frame.
float opening(vec2 p, vec2 middle, float begins, float ends) {
    float radius = smoothstep(begins, ends, progress) * (reachFrom(middle).y + pixel);
    return pixelArea(radius - distance(p, middle), pixel * normalize(p - middle + TINY))
        * min(radius / pixel, 1.0);
}

vec4 transition(vec2 p) {
    vec2 middle = clamp(center, -0.5 * frame, 0.5 * frame);
    vec3 deepest = heart();
    float legible = 0.55 * min(frame.x, 1.0), last = (reachFrom(middle).y + pixel) / max(deepest.z, 1e-3);
    float waiting = max(1.0 - progress / 0.4, 0.0), dive = progress * progress * progress;
    float side = max(legible * (1.0 - waiting * waiting * waiting) * pow(last / legible, dive), 1e-5);
    float aim = (1.0 - pow(legible / last, dive)) / (1.0 - legible / last);
    vec2 q = rotate(p - middle, radians(turn) * (0.4 - progress)) / side + aim * deepest.xy;
    float tinted = 1.0 - ramp(SMOOTHSTEP, 0.6 * tint, tint, progress);
    vec4 discs = over(backdrop * opening(p, middle, 0.0, 0.42), accent * opening(p, middle, 0.0, 0.28));
    return mix(over(discs, from()), over(color * tinted, to()), coverage(q, side) * min(side / pixel, 1.0));
}
