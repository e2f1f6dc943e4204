// A boost pad's arrows, which run onwards.
void surface(inout Surface s) {
    float phase = 0.6 * (s.local_position.z - abs(s.local_position.x)) + 2.0 * s.time;
    float arrow = smoothstep(0.2, 0.3, abs(fract(phase) - 0.5));
    s.color = mix(vec3(0.8, 0.12, 0.01), vec3(1.0, 0.7, 0.1), arrow);
    s.emission = s.color * (0.3 + arrow);
}
