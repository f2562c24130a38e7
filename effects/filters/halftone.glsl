// title = "Halftone"
// description = "Dots or lines of ink, as in a newspaper or a comic."
// # Each cell of a turned grid has a dot whose area is the picture's darkness there. The dot is a
// # distance field, so its edge covers each pixel by the right share. In colour, four such screens
// # lie at the angles that printers use. Dots too fine for the pixels fade to a flat tone.
// kind = "filter"
// family = "looks"
// keywords = "dots print comic newspaper pop art screen cmyk engraving risograph"
// sample = "brushes.jpg"
// uses = ["tone"]
// passes.softened = { shrink = 2, blur = { size = 0.16 } }
// reach = {}
// edges = "repeat"
// opaque = ["paper"]
// steady = true
// presets."Comic book" = { inks = "four-colour", size = 0.013 }
// presets."Engraving" = { pattern = "lines", size = 0.011, angle = -25, ink = "#12352b" }
// presets."Risograph" = { ink = "#2743d6", paper = "#ffe4dc" }
//
// [params.pattern]
// type = "choice"
// default = "dots"
// choices = ["dots", "lines"]
// help = "What the ink is printed as."
//
// [params.size]
// type = "float"
// default = 0.014
// min = 0.004
// max = 0.08
// unit = "height"
// animate = [0.014, 0.045, 0.014]
// help = "From one dot to the next."
//
// [params.angle]
// type = "angle"
// default = 45
// help = "Turns the pattern."
//
// [params.inks]
// type = "choice"
// default = "one"
// choices = ["one", "four-colour"]
// help = "One ink, or cyan, magenta and yellow as well."
//
// [params.ink]
// type = "color"
// default = "#17161c"
// help = "The darkest ink."
//
// [params.paper]
// type = "color"
// default = "#fbf7ee"
// help = "What shows between the dots."

// How much of this pixel is inked, by a screen that covers `tone` of the paper.
float screen(vec2 p, float turn, float tone) {
    float cellPixels = size / pixel;
    vec2 q = fract(rotate(p, -turn) / size) - 0.5;
    float covered;
    if (pattern == LINES) {
        vec2 slope = heading(turn) / cellPixels;
        float near = abs(q.y), halfWidth = 0.5 * tone;
        covered = pixelArea(halfWidth - near, slope) - pixelArea(-halfWidth - near, slope)
            + pixelArea(near + halfWidth - 1.0, slope);
    } else {
        // Dots touch at three quarters, and then close the gaps between them.
        float late = max(tone - 0.25 * PI, 0.0) / (1.0 - 0.25 * PI);
        float radius = sqrt(tone / PI) + 0.143 * (1.0 - sqrt(max(1.0 - late, 0.0))) * late;
        float away = max(length(q), 1e-6);
        covered = pixelArea(radius - away, rotate(q, turn) / (away * cellPixels));
        // A dot or a gap that is smaller than a pixel fades.
        float area = cellPixels * cellPixels;
        covered = clamp(covered, 1.0 - (1.0 - tone) * area, tone * area);
    }
    return mix(tone, covered, smoothstep(1.5, 3.5, cellPixels));
}

vec4 apply(vec2 p) {
    vec3 c = tones(softened(p));
    float dark = 1.0 - luminance(c), black = mix(dark, smoothstep(0.0, 1.0, dark), 0.7);
    vec4 sheet = paper;
    if (inks == FOUR_COLOUR) {
        black = pow(1.0 - max(c.r, max(c.g, c.b)) + 1e-6, 2.5);
        vec3 tone = clamp(1.0 - c / max(1.0 - black, 0.01), 0.0, 1.0);
        vec3 covered = vec3(screen(p, angle - PI / 6.0, tone.r), screen(p, angle + PI / 6.0, tone.g),
                            screen(p, angle - PI / 4.0, tone.b));
        // Each ink lets through some of the light that it should stop.
        sheet.rgb *= mix(vec3(1.0), vec3(0.0, 0.45, 0.87), covered.r)
            * mix(vec3(1.0), vec3(0.86, 0.02, 0.28), covered.g)
            * mix(vec3(1.0), vec3(1.0, 0.84, 0.01), covered.b);
        sheet.a = mix(sheet.a, 1.0, max(covered.r, max(covered.g, covered.b)));
    }
    return over(ink * screen(p, angle, black), sheet) * source().a;
}
