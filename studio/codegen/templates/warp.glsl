vec2 ss_resultAt(vec2 position) {
    ss_here = position;
#ifdef HAS_to
    if (progress <= 0.0) return position;
    if (progress >= 1.0) return -ss_frameSize;
#endif
    return distort((position - 0.5 * ss_frameSize) * pixel) / pixel + 0.5 * ss_frameSize;
}
