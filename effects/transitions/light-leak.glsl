// title = "Light leak"
// description = "Warm, drifting light washes over the cut."
// # Three soft blobs of light cross the frame at their own speeds. Light is added as film takes
// # it, so each blob runs from its colour at the rim to white at the core.
// kind = "transition"
// family = "elements"
// keywords = "film burn flare glow vintage warm"
// order = 1
// duration = 1.2
// easing = "linear"
// uses = ["noise", "dither"]
// opaque = []
// presets."Cool leak" = { color = "#3fa0ff", rim_color = "#b04dff" }
// presets."Faint leak" = { intensity = 0.4 }
//
// [params.color]
// type = "color"
// default = "#ff8a24"
// label = "Colour"
// help = "The colour of the main light."
//
// [params.rim_color]
// type = "color"
// default = "#ff3018"
// label = "Rim colour"
// help = "The colour of the light round it."
//
// [params.intensity]
// type = "float"
// default = 1
// min = 0
// max = 3
// help = "How bright the light is."
//
// [params.angle]
// type = "angle"
// default = 15
// help = "The direction in which it drifts, clockwise from rightwards."
//
// [params.seed]
// type = "int"
// default = 1
// min = 0
// max = 9999
// help = "Another number gives another pattern."

float blob(vec2 q, int which, float speed, vec2 size) {
    vec2 dice = random2(ivec2(which, 0), seed) - 0.5;
    vec2 middle = vec2((progress - 0.5) * speed + 0.25 * dice.x, dice.y + 0.15 * sin(4.0 * progress + 9.0 * dice.x));
    vec2 gap = (q - middle) / size;
    return exp(-dot(gap, gap));
}

vec4 transition(vec2 p) {
    vec2 q = rotate(p, -angle) / vec2(spanOf(angle), spanOf(angle + 0.5 * PI));
    // Bent a little, so that no blob reads as an ellipse.
    q += 0.05 * sin(q.yx * vec2(4.0, 6.0) + 3.0 * progress);
    float core = blob(q, 0, 1.5, vec2(0.24, 0.9));
    vec3 light = color.rgb * (2.4 * core + 1.2 * blob(q, 1, 2.6, vec2(0.13, 0.5)) + 0.15);
    light += rim_color.rgb * 1.3 * blob(q, 2, -0.9, vec2(0.4, 0.4)) + 0.7 * color.a * core * core * core;
    float swell = sin(PI * progress);
    vec4 picture = mix(from(), to(), smoothstep(0.35, 0.65, progress - 0.2 * q.x));
    light *= intensity * swell * swell * swell * max(from().a, to().a);
    // The light tints what it falls on, or blue would turn it pink.
    picture.rgb *= exp(0.6 * (light - max(light.r, max(light.g, light.b))));
    return lit(picture, light);
}
