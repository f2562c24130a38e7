// title = "Blur dissolve"
// description = "The picture goes out of focus and comes back as the new one, its highlights blooming."
// # A real lens spreads the brightest light furthest. So highlights are lifted above white, the
// # mix is blurred, and what is still over white is rolled off.
// kind = "transition"
// family = "dissolves"
// keywords = "defocus focus dreamy soft bokeh"
// order = 10
// duration = 1.0
// easing = "smoothstep"
// uses = ["dither"]
// opaque = []
// passes.defocused = { draw = "lifted", shrink = 2, blur = { radius = 1 }, swells = true }
// presets."Dreamy dissolve" = { radius = 0.05, bloom = 1 }
// presets."Soft dissolve" = { radius = 0.012, bloom = 0.2 }
//
// [params.radius]
// type = "float"
// default = 0.025
// min = 0
// max = 0.1
// unit = "height"
// help = "How far out of focus it goes."
//
// [params.bloom]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// help = "How much the highlights spread."

float swell() { return sin(PI * progress) * sin(PI * progress); }

vec4 lifted(vec2 p) {
    vec4 color = mix(from(p), to(p), smoothstep(0.05, 0.95, progress));
    float bright = smoothstep(0.4, 1.0, dot(color.rgb, vec3(0.3, 0.5, 0.2)));
    return vec4(color.rgb * (1.0 + 3.0 * bloom * swell() * bright), color.a);
}

vec4 transition(vec2 p) {
    // The blurred picture is coarse, so it gives way to the sharp one as the blur ends.
    vec4 focused = mix(from(), to(), smoothstep(0.05, 0.95, progress));
    vec4 color = mix(focused, defocused(), smoothstep(0.3, 1.4, radius * swell() / pixel));
    vec3 light = straight(color);
    float knee = 1.0 - 0.5 * bloom * swell(), room = max(1.0 - knee, 1e-4);
    light = min(light, knee) + (1.0 - knee) * (1.0 - exp(-max(light - knee, 0.0) / room));
    return vec4(light, 1.0) * color.a;
}
