const int ss_SLOPES = 1;
vec2 ss_beside[ss_SLOPES];
vec2 ss_towards;
int ss_run;
int ss_slot;

// How much x changes from this pixel to the next, across and down. There are no derivatives to
// rely on here, so the first two runs note what x is in the neighbouring pixels.
vec2 slopeOf(float x) {
    vec2 slope = vec2(0.0);
    for (int i = 0; i < ss_SLOPES; i++) {
        if (i == ss_slot) {
            if (ss_run == 0) ss_beside[i] = vec2(x);
            if (ss_run == 1) ss_beside[i] = vec2(ss_beside[i].x, x);
            if (ss_run == 2) slope = (ss_beside[i] - x) * ss_towards;
        }
    }
    ss_slot++;
    return slope;
}
