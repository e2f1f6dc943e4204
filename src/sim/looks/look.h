/// The presenters of the components that set the whole picture.
#ifndef JN_SIM_LOOK_H
#define JN_SIM_LOOK_H

extern const struct jn_presenter jn_look_presenter, jn_panorama_presenter;

#endif
