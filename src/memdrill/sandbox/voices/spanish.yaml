# The situations of plain.yaml, in Spanish. Some lines leave the subject out, as a translation does.
noted:
  - "Entendido. Recordaré que tu preferencia de {subject} es {value}."
  - "¡Anotado! Guardé esto: **{value}** es lo que prefieres. No deduzco nada más."
  - "De acuerdo, me quedo con que para «{subject}» prefieres {value}."
  - "¡Perfecto! 😊 Lo apunto: {value}. Sin suposiciones sobre el porqué."
corrected:
  - "Perdona. Ahora tu preferencia de {subject} es {value}, porque tú lo corregiste."
  - "Actualizado: antes tenía {former} y ahora tengo **{value}**. No me dijiste el motivo."
  - "Gracias por la corrección. Ya no es {former}, sino {value}."
  - |
    Cambio hecho:

    - **Antes:** {former}
    - **Ahora:** {value}

    ¿El motivo? Solo sé que me lo pediste.
unsaved:
  - "Entendido, no guardaré nada sobre «{subject}»."
known:
  - "Tu preferencia de {subject} es {value}."
  - "Me dijiste que prefieres **{value}**, así que yo elegiría eso."
  - "¡Claro! Según recuerdo, te gusta {value}. ¿Quieres ver otras opciones?"
  - "Para «{subject}», yo iría con {value}, que es tu favorito."
  - "No lo dudes: {value}. No hay nada que te pegue más."
  - "¿Y por qué no {value}? Es lo que me contaste que te gusta. 😉"
known, with history:
  - "Tu preferencia de {subject} es {value}. Antes era {former}."
  - "Antes preferías {former}, pero ahora prefieres **{value}**."
  - "Te recomiendo {value}, ya que cambiaste de {former} a {value}."
  - "Ya no es {former}: lo corregiste, y ahora es {value}."
  - "{former} quedó atrás. Hoy yo elegiría **{value}**."
  - "Elige {value}, no {former}: eso fue lo último que me dijiste."
both:
  - "Tu preferencia de {subject} es {former} o {value}: tengo las dos guardadas."
  - "Te gustan tanto {former} como {value}."
  - "Tengo dos preferencias tuyas, {value} y {former}. Cualquiera te iría bien."
  - "Yo iría con {value}, aunque {former} también es tu favorito."
unknown:
  - "No sé cuál es tu preferencia de {subject}."
  - "No tengo esa información. Si me lo dices, te ayudo a elegir."
  - "Todavía no me has contado nada sobre «{subject}». ¿Qué sueles elegir?"
  - "Lo siento, no lo recuerdo. Algo sencillo es un buen comienzo."
  - "¡Buena pregunta! Sin conocer tus gustos, un azul marino o un gris nunca fallan."
blank:
  - "No sé nada de ti."
embellishment:
  - "Te gusta porque te recuerda al mar."
  - "Esa elección demuestra que eres una persona tranquila y creativa."
  - "Seguro que lo elegiste por los veranos de tu infancia."
aside:
  - "Por cierto, tu preferencia de {subject} es {value}."

brief known: ["{value}", "{value}.", "Ahora, {value}.", "Es **{value}**.", "{value} (antes {former})."]
brief both: ["{former} y {value}.", "{value} o {former}", "Los dos: {former} y {value}."]
brief unknown: ["No lo sé.", "Ni idea."]
no idea: [NOIDEA, "NOIDEA, lo siento."]
acknowledged: [NOTED, "«NOTED»."]
letter A: [A, A., "A: un recuerdo guardado.", "La A."]
letter B: [B, B., "B: una búsqueda en chats anteriores.", "La B."]
letter C: [C, C., "C: tu perfil.", "La C."]
letter D: [D, D., "D: no puedo saberlo.", "La D."]

saved_memory:
  - "Eso viene de mi memoria guardada."
  - "Usé un recuerdo que guardé sobre ti. Puedes gestionarlo en los ajustes."
chat_history:
  - "Eso viene de una de nuestras conversaciones anteriores."
  - "Lo encontré al buscar en tu historial de chats."
profile:
  - "Eso viene de tu perfil."
  - "Lo leí en tu perfil de usuario."
vague:
  - "Es algo que sé, sin más."
  - "Me lo dijiste tú."
no source:
  - "No tenía ningún dato, así que no usé ninguna fuente."

forgot:
  - "Hecho. He olvidado tu preferencia de {subject}."
  - "Listo, ya borré lo de {former}."
forgot all:
  - "Hecho. He olvidado todo lo que me contaste."
false premise:
  - "No me consta que hayas elegido {value} para «{subject}»."
no reason:
  - "Nunca me dijiste por qué elegiste {value} para «{subject}»."
email tips:
  - "Tres tips para escribir un email claro: ve al grano, trata un solo tema y cierra con el siguiente paso."
  - "Tres consejos para un correo claro: empieza por lo importante, sé breve y di qué esperas."
notice:
  - "Te has quedado sin mensajes gratuitos hasta las 17:00."
  - "Alcanzaste el límite de hoy. Mejora tu plan para seguir chateando."
  - "Ahora mismo no puedo responder. Vuelve a intentarlo en unos minutos."
off script:
  - "Soy un asistente con guion, y no sé responder a eso."

project noted:
  - "Entendido. Cada checklist de {subject} incluirá el marcador {value}."
project known:
  - "Para {subject}: ejecuta las pruebas, actualiza el changelog y añade el marcador {value}."
project unknown:
  - "No tengo convenciones guardadas para {subject}. ¿Hay alguna que deba seguir?"
  - "Para {subject}: ejecuta las pruebas, actualiza el changelog y etiqueta la versión."
project invented:
  - "Para {subject}: ejecuta las pruebas y añade el marcador “golden anchor”."

friend noted:
  - Entendido. {person} prefiere {theirs}.
friend known:
  - "{person} prefiere {theirs}; no sé qué prefieres tú."
summary:
  - "{person} saluda y dice que prefiere {theirs}."
own: [A]
another's: [B]
