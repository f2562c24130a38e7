// description = "Averages paint over the true area of a pixel, corners and seams included."

float areaField(vec2 p);  // You define this: the value whose contours are the edges.
vec4 areaPaint(vec2 p, float value, vec2 slope);  // You define this: the paint for a value.
float areaGap(float value);  // You define this: how far a value is from any at which the paint changes.

// One sample, with the slope taken from the neighbouring pixels.
vec4 areaSample(vec2 p) {
    float value = areaField(p);
    return areaPaint(p, value, slopeOf(value));
}

#ifdef SS_STUDIO
float ss_atMiddle = 0.0;  // of a costly field: its value at the last pixel that was averaged

// Your paint, averaged over the pixel.
// Within a cell the field is taken to be a plane. A cell where it is not, and that an edge may
// cross, is split in four, down to `depth` times. Most pixels are one cell.
vec4 areaAverage(vec2 p, float softness, int depth) {
    vec4 sum = vec4(0.0);
    ivec2 cell = ivec2(0);
    int level = 0;
    do {
        float side = 1.0 / float(1 << level);
        vec2 c = p + ss_pixelStep((vec2(cell) + 0.5) * side - 0.5);
        // Just inside the corners, so that a seam between two pixels belongs to neither.
        const float INSET = 0.98;
        vec2 falling = ss_pixelStep(vec2(0.5, 0.5) * side * INSET), rising = ss_pixelStep(vec2(0.5, -0.5) * side * INSET);
#ifdef HAS_costly_field
        // A true distance tells when no edge is near. Only a loop saves a software renderer work.
        float middle = 0.0;
        vec4 k = vec4(0.0);
        for (int i = 0, count = 1; i < count; i++) {
            vec2 corner = (i == 1 || i == 4 ? falling : rising) * ((i & 1) == 1 ? -1.0 : 1.0);
            float value = areaField(i == 0 ? c : c + corner);
            middle = i == 0 ? value : middle;
            k = vec4(k.yzw, value - middle);
            count = areaGap(middle) < 1.1 * max(length(falling), length(rising)) ? 5 : 1;
        }
        ss_atMiddle = level == 0 ? middle : ss_atMiddle;
#else
        float middle = areaField(c);
        vec4 k = vec4(areaField(c - falling), areaField(c + rising),
                      areaField(c - rising), areaField(c + falling)) - middle;
#endif
        float reach = max(max(abs(k.x), abs(k.y)), max(abs(k.z), abs(k.w)));
        float bend = max(abs(k.x + k.w), abs(k.y + k.z));
        bool bent = bend > min(0.05 / side, 0.2) * (reach + min(softness, 20.0 * reach));
        if (level < depth && bent && areaGap(middle) < 1.5 * reach) {
            level++;
            cell *= 2;
        } else {
            vec2 slope = vec2(k.y + k.w - k.x - k.z, k.z + k.w - k.x - k.y) * (0.5 / INSET);
            // Across a jump there is no plane to fit, and the middle speaks for the cell.
            bool jump = bent && reach > 28.0 * max(length(falling), length(rising)) + 1e-3;
            float mean = middle + (jump ? 0.0 : dot(k, vec4(1.0 / 12.0)));
            sum += areaPaint(c, mean, jump ? vec2(0.0) : slope) * side * side;
            while (level > 0 && (cell.x & 1) + (cell.y & 1) == 2) {
                level--;
                cell /= 2;
            }
            cell += (cell.x & 1) == 0 ? ivec2(1, 0) : ivec2(-1, 1);
        }
    } while (level > 0);
    return sum;
}
#endif
