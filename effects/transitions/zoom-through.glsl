// title = "Zoom through"
// description = "The camera rushes into a point and comes out in the new picture."
// # The scale grows exponentially, which the eye reads as an even speed. The old picture passes
// # from its own size upwards, the new one arrives from below its own, and they cross at the
// # fastest moment.
// kind = "transition"
// family = "moves"
// keywords = "cross zoom in out punch dive radial"
// order = 3
// poster = 0.62
// duration = 0.7
// easing = "cubic-bezier(0.7,0,0.25,1)"
// uses = ["motion"]
// opaque = []
// presets."Zoom out" = { reverse = true }
// presets."Gentle zoom" = { zoom = 1.4, motion_blur = 0.7 }
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "The point that it rushes into."
//
// [params.zoom]
// type = "float"
// default = 2.2
// min = 1
// max = 6
// help = "How much the old picture has grown by the middle."
//
// [params.reverse]
// type = "bool"
// default = false
// help = "Pull back instead."
//
// [params.motion_blur]
// default = 1.5

vec2 focus() { return clamp(center, -0.5 * frame, 0.5 * frame); }
float rate() { return (reverse ? -2.0 : 2.0) * log(zoom); }

vec4 sharp(vec2 p) {
    float share = smoothstep(0.4, 0.6, progress);
    vec2 shrunk = exp(-rate() * vec2(progress, progress - 1.0));
    vec2 first = mirrored(mix(focus(), p, shrunk.x)), second = mirrored(mix(focus(), p, shrunk.y));
    if (fast) return mix(from(first), to(second), share);
    // With no streak to hide it, a shrunken picture must be averaged, or it would shimmer.
    vec2 side = pixel * shrunk * step(1e-3, vec2(1.0 - share, share));
    vec4 old = from(first, vec2(side.x, 0.0), vec2(0.0, side.x));
    vec4 next = to(second, vec2(side.y, 0.0), vec2(0.0, side.y));
    return mix(old, next, share);
}

vec2 trail(vec2 p, float t) { return mix(focus(), p, exp(t * shutter() * rate())); }

vec4 transition(vec2 p) { return moving(p); }
