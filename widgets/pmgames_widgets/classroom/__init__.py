"""The pages of a class: a student’s, the teacher’s console and the projector."""
