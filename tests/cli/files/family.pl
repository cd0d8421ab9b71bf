parent(ann, bob).
