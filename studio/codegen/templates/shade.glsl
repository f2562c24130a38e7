// Positions are in pixels from the top left.
{{type}} shade(vec2 position, vec2 size) {
    ss_frameSize = size;
    frame = size / size.y;
    pixel = 1.0 / size.y;
    return ss_resultAt(position);
}
