// An image from the lab's list, or any other. The form reads it as `image`.
import { useState } from "react";

import type { Image } from "../../api/schema";
import { useLanguage } from "../../language/language";
import { Input, Select } from "../../ui/forms";
import { useWorkloadText } from "./text";

export function ImagePicker({ images, initial }: { images: Image[]; initial?: string | null }) {
  const text = useWorkloadText();
  const { say } = useLanguage();
  const [chosen, choose] = useState(() => {
    if (!initial) return (images.find((image) => image.default) ?? images[0])?.name;
    return (images.find(({ name }) => name === initial) ?? images.find(({ reference }) => reference === initial))?.name;
  });
  const [typedAtFirst] = useState(chosen ? "" : (initial ?? ""));
  const listed = images.find(({ name }) => name === chosen);
  const about = [listed?.reference !== listed?.name && listed?.reference, say(listed?.description ?? "")].filter(
    Boolean,
  );
  return (
    <>
      <Select
        name={listed ? "image" : "listed"}
        label={text.image}
        hint={about.join(" · ")}
        required={false}
        value={listed?.name ?? ""}
        onChange={({ target }) => choose(target.value)}
      >
        {images.map((image) => (
          <option key={image.id} value={image.name}>
            {image.default ? `${image.name} (${text.defaultImage})` : image.name}
          </option>
        ))}
        <option value="">{text.otherImage}</option>
      </Select>
      {!listed && (
        <Input
          name="image"
          label={text.reference}
          hint={text.referenceHint}
          defaultValue={typedAtFirst}
          placeholder="python:3.12"
          maxLength={255}
          autoCapitalize="off"
          spellCheck={false}
          mono
        />
      )}
    </>
  );
}
