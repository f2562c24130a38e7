// title = "Chroma key"
// description = "Removes a colour, such as a green screen, and its spill."
// # Colours are compared by hue and purity, and hardly by brightness, so shadows on the screen go
// # too. A smoothstep of that distance is the new alpha. What remains then loses any cast of the
// # screen's hue, which takes the green out of hair and edges.
// kind = "filter"
// family = "colour"
// keywords = "green screen blue remove background keyer transparent color cut out"
// sample = "green-screen.jpg"
// reach = {}
// steady = true
// presets."Blue screen" = { color = "#1446e6" }
// presets."Remove white" = { color = "#ffffff", tolerance = 0.04, softness = 0.2, spill = 0 }
// presets."Remove black" = { color = "#000000", tolerance = 0.04, softness = 0.3, spill = 0 }
//
// [params.color]
// type = "color"
// default = "#14c832"
// label = "Colour"
// help = "The colour to remove."
//
// [params.tolerance]
// type = "float"
// default = 0.33
// min = 0
// max = 1
// help = "Colours this near to it go altogether."
//
// [params.softness]
// type = "float"
// default = 0.3
// min = 0.001
// max = 1
// help = "How much further off they fade back in."
//
// [params.spill]
// type = "float"
// default = 1
// min = 0
// max = 1
// help = "How much of its cast is taken from what remains."
//
// [params.amount]
// type = "float"
// default = 1
// min = 0
// max = 1
// animate = [0, 1, 1, 0]
// help = "Lower it to bring the screen back."

// Where a colour lies on the colour wheel. Grey is the middle.
vec2 chroma(vec3 c) { return vec2(c.r - 0.5 * (c.g + c.b), 0.866 * (c.g - c.b)); }

float peak(vec3 c) { return max(c.r, max(c.g, c.b)); }

vec4 apply(vec2 p) {
    vec4 picture = source();
    vec3 c = ss_curved(clamp(straight(picture), 0.0, 1.0)), key = toSrgb(straight(color));
    vec2 keyTint = chroma(key) / (peak(key) + 0.1);
    // A grey key has no hue, so there the channels themselves are compared.
    float vivid = smoothstep(0.05, 0.3, length(keyTint));
    float apart = mix(peak(abs(c - key)), distance(chroma(c) / (peak(c) + 0.1), keyTint), vivid);
    float kept = smoothstep(tolerance, tolerance + softness, apart);

    // The cast is how far a colour lies inside a wedge of hues about the key's.
    float purity = max(length(chroma(key)), 1e-4);
    vec2 hue = chroma(key) / purity;
    float excess = dot(chroma(c), hue) - 0.8 * abs(dot(chroma(c), vec2(-hue.y, hue.x)));
    c -= spill * vivid * max(excess, 0.0) * (key + peak(-key)) / purity;
    return mix(picture, vec4(toLinear(max(c, 0.0)), 1.0) * picture.a * kept, amount);
}
