// description = "The signed distance to Bézier outlines, from the table that the studio makes of them."

#define COSTLY_FIELD

vec4 ss_tableTexel(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 1023, index >> 10), 0);
}

// An arc lies over a chord along x, with the fill towards +y. `chord` is that chord's middle and
// heading. `arc` is half its length, the curvature, and how the outline turns at each end.
float ss_arcDistance(vec2 p, vec4 chord, vec4 arc) {
    p -= chord.xy;
    vec2 q = vec2(dot(p, chord.zw), p.y * chord.z - p.x * chord.w);
    float sine = arc.x * arc.y, cosine = sqrt(1.0 - sine * sine);
    vec2 past = vec2(abs(q.x) - arc.x, q.y);
    float ahead = past.x * cosine + past.y * sine, aside = past.y * cosine - past.x * sine;
    float power = arc.y * dot(past, past) - 2.0 * aside;
    // Past an end, the line that halves the corner there parts the inside from the outside.
    bool isInside = aside > ahead * (q.x < 0.0 ? arc.z : arc.w);
    float root = sqrt(ahead > 0.0 ? dot(past, past) : abs(1.0 + arc.y * power));
    return ahead > 0.0 ? (isInside ? -root : root) : power / (1.0 + root);
}

// Negative inside. Each cell of a grid lists the arcs that can be nearest to a point in it.
float ss_outlineDistance(sampler2D table, vec2 p) {
    vec3 place = ss_tableTexel(table, 0).xyz, cells = ss_tableTexel(table, 1).xyz;
    p -= place.xy;
    // Beyond the outline's box, each cell is twice as wide as the last.
    vec2 steps = abs(p) * place.z, beyond = max(steps - cells.xy, 0.0);
    vec2 doublings = vec2((floatBitsToInt(beyond + 1.0) >> 23) - 127);
    steps = floor(min(steps, cells.xy)) + min(doublings, cells.z - 1.0) + 0.5;
    ivec2 cell = ivec2(cells.xy + cells.z + mix(steps, -steps, lessThan(p, vec2(0.0))));
    ivec2 list = ivec2(ss_tableTexel(table, 2 + cell.y * 2 * int(cells.x + cells.z) + cell.x).xy);
    float nearest = 1e9;
    do {
        float d = ss_arcDistance(p, ss_tableTexel(table, list.x), ss_tableTexel(table, list.x + 1));
        nearest = abs(d) < abs(nearest) ? d : nearest;
        list.x += 2;
    } while (list.x < list.y);
    return nearest;
}
