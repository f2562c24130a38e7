// description = "The signed distance to Bézier outlines, from the table that the studio makes of them."
//
// [params.costly_field]
// type = "bool"
// default = true
// fixed = true
// help = "The field is a true distance, and is read as seldom as that allows."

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
    vec4 place = ss_tableTexel(table, 0), cells = ss_tableTexel(table, 1);
    p -= place.xy;
    // Beyond the outline's box, each cell is twice as wide as the last.
    vec2 steps = abs(p) * place.z, beyond = max(steps - cells.xy, 0.0);
    vec2 doublings = vec2((floatBitsToInt(beyond + 1.0) >> 23) - 127);
    steps = floor(min(steps, cells.xy)) + min(doublings, cells.z - 1.0) + 0.5;
    ivec2 cell = ivec2(cells.xy + cells.z + mix(steps, -steps, lessThan(p, vec2(0.0))));
    vec4 own = ss_tableTexel(table, 2 + cell.y * 2 * int(cells.x + cells.z) + cell.x);
    float nearest = 1e9, least = 1e9;
    int index = int(own.x);
    do {
        float d = ss_arcDistance(p, ss_tableTexel(table, index), ss_tableTexel(table, index + 1));
        // The two sides of a sliver may have crossed, so a near tie goes to the side of the cell.
        float rank = abs(d) + (d * own.z < 0.0 ? 3.0 * place.w : 0.0);
        nearest = rank < least ? d : nearest;
        least = min(least, rank);
        index += 2;
    } while (index < int(own.y));
    return own.w > 0.0 ? own.z * abs(nearest) : nearest;
}
