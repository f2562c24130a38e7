// title = "Water ripple"
// description = "A ring spreads from a touch, and bends the picture as water would."
// # A few waves follow a front that moves out from the touch, under a smoothstep that fades them
// # in and out. The slope of the water moves the place that is read, which is refraction, and
// # slopes that face the light are brighter.
// kind = "filter"
// family = "looks"
// keywords = "wave drop splash touch tap pond refraction"
// sample = "mountains.jpg"
// uses = ["tone"]
// reach = { strength = 1 }
// edges = "repeat"
// opaque = []
// presets."Raindrop" = { wavelength = 0.04, waves = 6, strength = 0.008, spread = 0.6 }
// presets."Shock wave" = { wavelength = 0.3, waves = 1.5, strength = 0.06, spread = 1.5 }
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "Where the water is touched."
//
// [params.strength]
// type = "float"
// default = 0.02
// min = 0
// max = 0.1
// unit = "height"
// help = "How far the picture is moved."
//
// [params.wavelength]
// type = "float"
// default = 0.11
// min = 0.02
// max = 0.5
// unit = "height"
// help = "From one crest to the next."
//
// [params.waves]
// type = "float"
// default = 4
// min = 1
// max = 10
// help = "How many crests follow the front."
//
// [params.spread]
// type = "float"
// default = 1.1
// min = 0.1
// max = 3
// unit = "height"
// help = "How far the ring gets before it has faded."
//
// [params.shine]
// type = "float"
// default = 0.65
// min = 0
// max = 1
// help = "How much the waves catch the light."
//
// [params.speed]
// type = "float"
// default = 1
// min = 0
// max = 6
// accumulate = true
// help = "At 1 there is a touch every two seconds."

vec4 apply(vec2 p) {
    float age = fract(0.5 * speed_total), away = distance(p, center);
    float behind = (spread * age * (1.5 - 0.5 * age) - away) / wavelength;
    float train = smoothstep(0.0, 0.6, behind) * falloff(behind, waves);
    // The water is level at the touch itself, and everywhere by the next one.
    float height = train * smoothstep(0.0, 0.7 * wavelength, away) * (1.0 - smoothstep(0.25, 1.0, age));
    vec2 slope = height * sin(TAU * behind) * (p - center) / max(away, 1e-6);

    vec4 color = source(p + strength * slope);
    float facing = shine * dot(slope, vec2(-0.5, -0.85)), glint = max(facing, 0.0);
    vec3 c = min(tones(color) * (1.0 + 0.3 * facing), 1.0);
    return fromTones(mix(c, vec3(1.0), 0.8 * glint * glint), color.a);
}
