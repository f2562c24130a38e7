// title = "Film grain"
// description = "Grain that lives in the middle tones, as on film."
// # Gradient noise makes clumps of one size, and is seeded anew for each frame of the film. It
// # is strongest where half of the crystals are exposed, and leaves black and white alone. Grain
// # finer than a pixel grows fainter, as it would if a larger picture were scaled down.
// kind = "filter"
// family = "looks"
// keywords = "noise film texture analog vintage iso"
// uses = ["tone", "noise", "loop"]
// reach = {}
// opaque = []
// steady = true
// presets."35 mm" = { amount = 0.2, size = 0.001 }
// presets."Super 8" = { amount = 0.5, size = 0.0028, color = 0.4, rate = 18 }
// presets."Paper tooth" = { amount = 0.3, balance = 0.8, rate = 0 }
//
// [params.amount]
// type = "float"
// default = 0.3
// min = 0
// max = 1
// animate = [0.3, 0.7, 0.3]
// help = "How strong it is."
//
// [params.size]
// type = "float"
// default = 0.0014
// min = 0.0005
// max = 0.01
// unit = "height"
// animate = [0.0014, 0.005, 0.0014]
// help = "The width of a clump."
//
// [params.balance]
// type = "float"
// default = 0
// min = -1
// max = 1
// help = "Moves it into the shadows, or the highlights."
//
// [params.color]
// type = "float"
// default = 0
// min = 0
// max = 1
// label = "Colour"
// optional = true
// help = "How much the channels differ."
//
// [params.rate]
// type = "float"
// default = 24
// min = 0
// max = 60
// help = "New patterns in a second. At 0 it holds still."
//
// [params.seed]
// type = "int"
// default = 0
// min = 0
// max = 999
// help = "Picks another pattern."

vec4 apply(vec2 p) {
    int pattern = 2 * (seed + 1000 * int(mod(floor(looped(time) * rate + 0.001), 4096.0)));
    float clump = max(size, pixel);
    vec2 q = rotate(p, 0.4) / (2.0 * clump);
    vec3 grain = vec3(gradientNoise(q, pattern));
    if (color > 0.0) grain += color * vec3(0.8, -0.1, -1.0) * gradientNoise(q + 0.4, pattern + 1);

    vec4 picture = source();
    vec3 c = tones(picture);
    float weight = exp2(2.0 * balance * (2.0 * luminance(c) - 1.0));
    c = clamp(c + amount * weight * (size / clump) * grain * c * (1.0 - c) * 1.3, 0.0, 1.0);
    return fromTones(c, picture.a);
}
