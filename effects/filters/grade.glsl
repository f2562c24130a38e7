// title = "Grade"
// description = "Exposure, contrast, white balance, saturation and a tone curve."
// # Exposure, white balance and saturation act on linear light, as a camera's do. The rest shape
// # sRGB values, where equal steps look equal. Those keep black and white in place, and never
// # put two tones out of order.
// kind = "filter"
// family = "colour"
// keywords = "color correction adjust brightness white balance levels curves warm cool black and white"
// uses = ["tone"]
// reach = {}
// opaque = []
// pointwise = true
// steady = true
// presets."Golden hour" = { exposure = 0.15, contrast = 0.2, highlights = -0.3, shadows = 0.2, temperature = 0.55, tint = -0.1, saturation = 1.1 }
// presets."Faded film" = { contrast = 0.15, temperature = 0.15, saturation = 0.75, curve = [0, 0.1, 0.25, 0.26, 0.75, 0.78, 1, 0.95] }
// presets."Noir" = { contrast = 0.75, shadows = -0.15, saturation = 0 }
//
// [params.exposure]
// type = "float"
// default = 0
// min = -4
// max = 4
// animate = [0, 0.5, 0, -0.3, 0]
// help = "In stops: 1 doubles the light."
//
// [params.contrast]
// type = "float"
// default = 0
// min = -1
// max = 1
// optional = true
// help = "At 1 the middle tones are twice as far apart."
//
// [params.highlights]
// type = "float"
// default = 0
// min = -1
// max = 1
// optional = true
// help = "Darkens or lightens the bright tones."
//
// [params.shadows]
// type = "float"
// default = 0
// min = -1
// max = 1
// optional = true
// help = "Darkens or lightens the dark tones."
//
// [params.temperature]
// type = "float"
// default = 0
// min = -1
// max = 1
// animate = [0, 0.6, 0, -0.6, 0]
// help = "From cool blue to warm amber."
//
// [params.tint]
// type = "float"
// default = 0
// min = -1
// max = 1
// help = "From green to magenta."
//
// [params.saturation]
// type = "float"
// default = 1
// min = 0
// max = 2
// help = "At 0 it is black and white."
//
// [params.curve]
// type = "curve"
// default = [0, 0, 1, 1]
// label = "Tone curve"
// help = "Takes each level, across, to a new one, upwards."

vec4 apply(vec2 p) {
    vec4 color = source();
    vec3 balance = exp2(0.5 * vec3(temperature, -tint, -temperature));
    vec3 light = straight(color) * exp2(exposure) * balance / luminance(balance);
    light = mix(vec3(luminance(light)), light, saturation);

    vec3 c = ss_curved(clamp(light, 0.0, 1.0));
    float bright = luminance(c), dark = 1.0 - bright;
    c *= exp2(dark * (1.5 * shadows * dark * dark + 1.4 * highlights * bright * bright));

    // An S about middle grey, whose slope there is `steepness`.
    float steepness = exp2(contrast);
    vec3 x = 2.0 * min(c, 1.0) - 1.0;
    c = 0.5 + 0.5 * steepness * x / (1.0 + (steepness - 1.0) * abs(x));

    c = vec3(drawn(curve, c.r), drawn(curve, c.g), drawn(curve, c.b));
    return vec4(toLinear(c), 1.0) * color.a;
}
