vec4 ss_runAt(int which, vec2 position) {
    ss_run = which;
    ss_slot = 0;
    return ss_resultAt(position);
}

// Positions are in pixels from the top left. The neighbours are those of a GPU's 2 by 2 block.
vec4 shade(vec2 position, vec2 size) {
    ss_frameSize = size;
    frame = size / size.y;
    pixel = 1.0 / size.y;
    ss_towards = 1.0 - 2.0 * mod(floor(position), 2.0);
    ss_runAt(0, position + vec2(ss_towards.x, 0.0));
    ss_runAt(1, position + vec2(0.0, ss_towards.y));
    return ss_runAt(2, position);
}
