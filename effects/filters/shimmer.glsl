// title = "Shimmer"
// description = "A band of light sweeps across, as on a loading placeholder."
// # The band is two smoothsteps, back to back, whose middle crosses the frame and then rests out
// # of sight. A wider band shades either side of it, as on polished metal, so that it shows on
// # white too. Both keep to what the layer covers, so it suits text and logos.
// kind = "filter"
// family = "looks"
// keywords = "shine sheen glint sweep gleam skeleton loading"
// sample = "logo.png"
// uses = ["tone", "dither"]
// reach = {}
// opaque = []
// presets."Glint" = { width = 0.1, intensity = 0.95, angle = 35, rest = 0.3 }
// presets."Gold sheen" = { color = "#ffd98a", width = 0.3, intensity = 0.75 }
//
// [params.intensity]
// type = "float"
// default = 0.55
// min = 0
// max = 1
// help = "How far the middle of the band goes to its colour."
//
// [params.color]
// type = "color"
// default = "#ffffff"
// label = "Colour"
// help = "The colour of the light."
//
// [params.width]
// type = "float"
// default = 0.26
// min = 0.01
// max = 2
// unit = "height"
// help = "The width of the band, where it is half as bright."
//
// [params.shade]
// type = "float"
// default = 0.4
// min = 0
// max = 1
// help = "How much it darkens either side of the band."
//
// [params.angle]
// type = "angle"
// default = 20
// help = "The way that it travels, clockwise from rightwards."
//
// [params.speed]
// type = "float"
// default = 1
// min = 0
// max = 6
// accumulate = true
// help = "At 1 it sweeps every two seconds."
//
// [params.rest]
// type = "float"
// default = 0.1
// min = 0
// max = 0.9
// help = "The share of the time that it waits between sweeps."

vec4 apply(vec2 p) {
    float travelled = (fract(0.5 * speed_total) - 0.5) / (1.0 - rest);
    float middle = travelled * (spanOf(angle) + 5.0 * width);
    float away = dot(p, heading(angle)) - middle, band = falloff(away, width);
    float flanks = shade * falloff(away, 2.5 * width) * (1.0 - band);
    return tinted(tinted(source(), vec4(0.0, 0.0, 0.0, intensity * flanks)), color * intensity * band);
}
