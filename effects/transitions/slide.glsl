// title = "Slide"
// description = "The new picture slides over the old, as a phone's screens do."
// # The top picture is a moving rectangle. The one beneath drifts a share as far, dims as it is
// # covered, and takes a shadow that is a smoothstep of the distance to the rectangle.
// kind = "transition"
// family = "moves"
// keywords = "cover uncover reveal navigation swipe sheet parallax"
// order = 2
// duration = 0.6
// easing = "cubic-bezier(0.3,0,0.1,1)"
// uses = ["motion"]
// opaque = []
// presets."Slide back" = { mode = "uncover", angle = 0 }
// presets."Sheet" = { angle = 270, parallax = 0, shadow = 0.6 }
//
// [params.angle]
// type = "angle"
// default = 180
// help = "The direction of travel, clockwise from rightwards."
//
// [params.mode]
// type = "choice"
// choices = ["cover", "uncover"]
// default = "cover"
// help = "Whether the new picture slides in, or the old one slides away."
//
// [params.parallax]
// type = "float"
// default = 0.3
// min = 0
// max = 1
// help = "How far the picture beneath moves, as a share of the way."
//
// [params.shadow]
// type = "float"
// default = 0.45
// min = 0
// max = 1
// help = "How much the picture beneath darkens."
//
// [params.motion_blur]
// default = 0.3

// Just far enough to be out of the frame.
vec2 travel() {
    vec2 exits = frame / max(abs(heading(angle)), 1e-6);
    return heading(angle) * min(exits.x, exits.y);
}

vec2 topShift() { return (mode == COVER ? progress - 1.0 : progress) * travel(); }

// The signed distance to the top picture. The sides that it leaves on the frame's own do not count.
vec2 pastTop(vec2 p) {
    vec2 shift = topShift(), q = p - shift;
    return mix(vec2(-1.0), -sign(shift) * q - 0.5 * frame, step(1e-6, abs(shift)));
}

vec4 sharp(vec2 p) {
    vec2 q = p - topShift(), past = pastTop(p);
    float hidden = mode == COVER ? progress : 1.0 - progress;
    vec2 drifted = mirrored(p - parallax * (mode == COVER ? hidden : -hidden) * travel());
    vec4 top = mode == COVER ? to(q) : from(q);
    vec4 beneath = mode == COVER ? from(drifted) : to(drifted);
    float near = falloff(length(max(past, 0.0)), 0.12);
    beneath.rgb *= 1.0 - shadow * hidden;
    beneath = over(vec4(0.0, 0.0, 0.0, top.a) * shadow * near * near * underWay(), beneath);
    vec2 slope = vec2(pixel, 0.0);
    return mix(beneath, top, pixelArea(-past.x, slope) * pixelArea(-past.y, slope));
}

vec2 trail(vec2 p, float t) {
    vec2 reach = shutter() * travel();
    float nearTop = falloff(length(max(pastTop(p), 0.0)), 2.0 * length(reach));
    return p + t * reach * mix(parallax, 1.0, nearTop);
}

vec4 transition(vec2 p) { return moving(p); }
